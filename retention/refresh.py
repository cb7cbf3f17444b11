"""Brings chats' stored rules in line with what people have chosen, and tells the chats."""

import logging
from collections.abc import Collection, Iterator, Sequence

from chat.history.rule import RuleChange, store_rules
from chat.models import Chat
from chat.storage import events
from chat.storage.scripts import Refused
from retention import measure, plan, rule_notices
from retention.grace import encode
from retention.plan import Failures, Plan

logger = logging.getLogger(__name__)

BATCH = 1000
# Whoever wins a race against the second attempt began after the first, and so saw our change.
ATTEMPTS = 2


def refresh(chat_ids: Collection[int], *, own_choice: bool = False) -> None:
    """Call after the commit of anything that can change a rule.

    It raises the rule version even where nothing changes: a prune may have read MySQL before.
    """
    for _ in range(ATTEMPTS):
        failures: Failures = {}
        store(plan.make(chat_ids, failures, own_choice=own_choice), failures)
        chat_ids = take_refused(failures)
        for chat_id, error in failures.items():
            logger.error("Cannot refresh the history rule of chat %d: %s", chat_id, error)
        if not chat_ids:
            return


def refresh_all() -> None:
    for chat_ids in chat_batches():
        refresh(chat_ids)


def refresh_outdated() -> None:
    """Where a grace period has ended, or a crash has swallowed a change. It writes to no other."""
    for chat_ids in chat_batches():
        if outdated := [one.chat_id for one in plan.make(chat_ids, {}) if not one.is_stored]:
            refresh(outdated)


def store(plans: Sequence[Plan], failures: Failures) -> list[Plan]:
    """Returns the plans that were stored, with their chats' new states."""
    warned = [one for one in plans if one.announces and one.rules.coming]
    at_stake = measure.at_stake(warned, failures)
    plans = [one for one in plans if one.chat_id not in failures]
    changes = [_change(one, at_stake.get(one.chat_id, 0)) for one in plans]
    stored = []
    for one, change, state in zip(plans, changes, store_rules(changes), strict=True):
        if isinstance(state, Exception):
            failures[one.chat_id] = state
            continue
        if change.notice_is_unread:  # Tabs count no notice by themselves.
            events.tell_chat(one.chat_id, {"type": "chat_changed"})
        elif one.state.stored_rule and not one.is_stored and not change.notice:
            tell_tabs(one.chat_id)
        stored.append(one._replace(state=state, before=one.rules))
    return stored


def take_refused(failures: Failures) -> list[int]:
    """Chats whose rule changed under our hands have not failed: they are to be planned again."""
    refused = [chat_id for chat_id, error in failures.items() if isinstance(error, Refused)]
    for chat_id in refused:
        del failures[chat_id]
    return refused


def tell_tabs(chat_id: int) -> None:
    events.tell_chat(chat_id, {"type": "retention_changed"})


def chat_batches() -> Iterator[list[int]]:
    ids, last = Chat.objects.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(ids.filter(pk__gt=last)[:BATCH]):
        yield batch
        last = batch[-1]


def _change(one: Plan, at_stake: int) -> RuleChange:
    rules = one.rules
    ages = rules.max_age or 0, rules.kept_max_age or 0
    change = RuleChange(one.chat_id, one.state.rule_version, encode(rules), *ages)
    if not one.announces:
        return change
    # Switching hourly pruning on reaches every chat, and most have nothing to lose by it.
    warns = at_stake > 0 or bool(rules.coming and not rules.only_hourly_pruning_waits)
    return change._replace(notice=rule_notices.body(one, at_stake), notice_is_unread=warns)
