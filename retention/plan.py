"""What each chat's rules should be now. The prune, the previews and the header start here."""

from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings

from chat.history.rule import RuleState, rule_states
from chat.rooms.access import no_such_chat
from chat.storage.clock import now_ms
from retention import choices
from retention.choices import WhatIf
from retention.grace import UNRULED, ChatRules, decode, encode, is_news
from retention.models import DAY, SitePolicy
from retention.rule import Choices, Reason, Rule, decide

Failures = dict[int, Exception]


class Plan(NamedTuple):
    chat_id: int
    state: RuleState
    # As the chat was last told, and as they should be.
    before: ChatRules
    rules: ChatRules
    now_ms: int

    @property
    def is_stored(self) -> bool:
        # The age of kept messages is missing where a release without them stored the rule.
        has_age = self.state.kept_max_age == (self.rules.kept_max_age or 0)
        return has_age and encode(self.rules) == self.state.stored_rule

    @property
    def changes(self) -> bool:
        return is_news(self.before.latest, self.rules.latest, has_kept=self.state.has_kept)

    @property
    def announces(self) -> bool:
        """Whether storing it posts a notice."""
        return self.state.last_seq > 0 and self.changes

    @property
    def tightens(self) -> bool:
        """Whether a chat that has messages is to keep less than it was last told."""
        old, new, state = self.before.latest, self.rules.latest, self.state
        return _has_history(state) and new.stricter_than(old, has_kept=state.has_kept)

    def without_grace(self) -> "Plan":
        return self._replace(rules=ChatRules(self.rules.latest))


def make(
    chat_ids: Collection[int],
    failures: Failures,
    what_if: WhatIf | None = None,
    *,
    own_choice: bool = False,
) -> list[Plan]:
    """Changes nothing. Chats that cannot be read go into `failures`.

    `own_choice` says that a member has just changed their own setting for these chats.
    """
    # Redis first: whatever changes in MySQL after this raises the rule version read here.
    states = rule_states(chat_ids)
    policy, now = SitePolicy.current(), now_ms()
    site, deadline = policy.site, now + round(settings.TIDECHAT_RETENTION_GRACE_DAYS * DAY * 1000)
    plans = []
    for chat_id, chosen in choices.read(chat_ids, what_if).items():
        state = states[chat_id]
        if isinstance(state, Exception):
            failures[chat_id] = state
        elif isinstance(chosen, Exception):
            failures[chat_id] = chosen
        else:
            wanted = decide(chosen, site)
            try:
                before = rules = _last_told(state, wanted, policy).at(now)
            except ValueError as unreadable_rule:
                failures[chat_id] = unreadable_rule
                continue
            if not _has_history(state):
                rules = ChatRules(wanted)
            elif wanted != before.latest:
                at_once = own_choice and _is_personal(chosen)
                rules = before.toward(
                    wanted, deadline, own_choice=at_once, has_kept=state.has_kept
                ).at(now)
            plans.append(Plan(chat_id, state, before, rules, now))
    return plans


def make_one(chat_id: int) -> Plan:
    failures: Failures = {}
    if plans := make([chat_id], failures):
        return plans[0]
    raise failures.get(chat_id) or no_such_chat()


def _has_history(state: RuleState) -> bool:
    return state.first_visible <= state.last_seq or state.has_kept


def _is_personal(chat: Choices) -> bool:
    # A direct chat whose other person has been erased is no longer ruled by the two of them.
    return chat.kind == "saved" or (chat.kind == "direct" and len(chat.members) == 2)


def _last_told(state: RuleState, wanted: Rule, policy: SitePolicy) -> ChatRules:
    hourly = policy.automatic and not policy.automatic_since
    if state.stored_rule:
        return decode(state.stored_rule, hourly_in_format_1=hourly)
    # A crash came before the new chat had its rule. Only the default surprises nobody.
    return ChatRules(wanted._replace(hourly=hourly) if wanted.reason == Reason.DEFAULT else UNRULED)
