"""Brings chats' stored standings in line with what is asked for, and tells the chats."""

import logging
from collections.abc import Collection, Iterator, Sequence

from chat.models import Chat
from chat.storage import events
from chat.storage.scripts import Refused
from retention import measure, notices, plan, state
from retention.plan import Failures, Plan
from retention.standing import encode

logger = logging.getLogger(__name__)

BATCH = 1000
# Whoever wins a race against the second attempt began after the first, and so saw our change.
ATTEMPTS = 2


def settle(chat_ids: Collection[int]) -> None:
    """Call after the commit of anything that can change a rule.

    It raises the rule version even where nothing changes: a prune may have read MySQL before.
    """
    for _ in range(ATTEMPTS):
        failures: Failures = {}
        plans = plan.make(chat_ids, failures)
        store(plans, failures)
        for one in plans:
            if one.state.stored_standing and not one.is_stored and not one.announces:
                tell_tabs(one.chat_id)
        chat_ids = take_refused(failures)
        for chat_id, error in failures.items():
            logger.error("Cannot settle the history rule of chat %d: %s", chat_id, error)
        if not chat_ids:
            return


def settle_all() -> None:
    for chat_ids in batches():
        settle(chat_ids)


def store(plans: Sequence[Plan], failures: Failures) -> list[Plan]:
    """Returns the plans that were stored, with their new rule versions."""
    warned = [one.once_in_force() for one in plans if one.announces and one.standing.coming]
    at_stake = measure.removals(warned, failures)
    plans = [one for one in plans if one.chat_id not in failures]
    changes = [
        state.Change(
            one.chat_id,
            one.state.rule_version,
            one.standing,
            notices.body(one, at_stake.get(one.chat_id, 0)) if one.announces else None,
        )
        for one in plans
    ]
    stored = []
    for one, version in zip(plans, state.store(changes), strict=True):
        if isinstance(version, Exception):
            failures[one.chat_id] = version
            continue
        now = one.state._replace(
            rule_version=version,
            stored_standing=encode(one.standing),
            last_seq=one.state.last_seq + one.announces,
            max_age=0,  # The survey's search was for the old one.
        )
        stored.append(one._replace(state=now, announces=False))
    return stored


def take_refused(failures: Failures) -> list[int]:
    """Chats whose rule changed under our hands have not failed: they are to be planned again."""
    refused = [chat_id for chat_id, error in failures.items() if isinstance(error, Refused)]
    for chat_id in refused:
        del failures[chat_id]
    return refused


def tell_tabs(chat_id: int) -> None:
    events.tell_chat(chat_id, {"type": "retention_changed"})


def batches() -> Iterator[list[int]]:
    ids, last = Chat.objects.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(ids.filter(pk__gt=last)[:BATCH]):
        yield batch
        last = batch[-1]
