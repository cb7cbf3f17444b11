"""What each chat's standing should be now. The prune, the preview and the header start here."""

from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings

from chat.rooms.access import no_such_chat
from chat.storage.clock import now_ms
from retention import state, wishes
from retention.models import DAY, SitePolicy
from retention.rule import Reason, Rule, Site, Wishes, decide
from retention.standing import UNRULED, Standing, decode, encode, is_news
from retention.state import State

Failures = dict[int, Exception]


class Plan(NamedTuple):
    chat_id: int
    state: State
    standing: Standing
    # Whether storing it posts a notice, which is a record too and counts toward a count.
    announces: bool
    now_ms: int
    # Ages are measured as of this much later.
    ahead_ms: int = 0

    @property
    def is_stored(self) -> bool:
        return encode(self.standing) == self.state.stored_standing

    def without_grace(self) -> "Plan":
        return self._replace(standing=Standing(self.standing.latest))

    def once_in_force(self) -> "Plan":
        """As of the end of the grace period, if there is one."""
        ahead_ms = max(self.standing.coming_at_ms - self.now_ms, 0)
        return self.without_grace()._replace(ahead_ms=ahead_ms)


def make(
    chat_ids: Collection[int], failures: Failures, what_if: wishes.WhatIf | None = None
) -> list[Plan]:
    """Changes nothing. Chats that cannot be read go into `failures`."""
    # Redis first: whatever changes in MySQL after this raises the rule version read here.
    states = state.survey(chat_ids)
    site, now = SitePolicy.current().site, now_ms()
    deadline = now + round(settings.TIDECHAT_RETENTION_GRACE_DAYS * DAY * 1000)
    plans = []
    for chat_id, asked in wishes.read(chat_ids, what_if).items():
        found = states[chat_id]
        if isinstance(found, Exception):
            failures[chat_id] = found
        elif isinstance(asked, Exception):
            failures[chat_id] = asked
        else:
            try:
                standing, announces = _advance(found, asked, site, now, deadline)
                plans.append(Plan(chat_id, found, standing, announces, now))
            except ValueError as unreadable_standing:
                failures[chat_id] = unreadable_standing
    return plans


def make_one(chat_id: int, what_if: wishes.WhatIf | None = None) -> Plan:
    failures: Failures = {}
    if plans := make([chat_id], failures, what_if):
        return plans[0]
    raise failures.get(chat_id) or no_such_chat()


def _advance(
    found: State, asked: Wishes, site: Site, now: int, deadline: int
) -> tuple[Standing, bool]:
    wanted = decide(asked, site)
    old = _old_standing(found, wanted).at(now)
    if wanted == old.rule and not old.coming:
        return old, False
    if found.first_visible > found.last_seq:  # There is nothing to lose.
        new = Standing(wanted)
    else:
        # A direct chat whose other person has been erased is no longer ruled by the two of them.
        personal = asked.kind == "saved" or (asked.kind == "direct" and len(asked.members) == 2)
        new = old.toward(wanted, deadline, personal=personal).at(now)
    return new, found.last_seq > 0 and is_news(old.latest, wanted)


def _old_standing(found: State, wanted: Rule) -> Standing:
    if found.stored_standing:
        return decode(found.stored_standing)
    # A crash came between creating the chat and settling it. Only the default surprises nobody.
    return Standing(wanted if wanted.reason == Reason.DEFAULT else UNRULED)
