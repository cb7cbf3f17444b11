"""A rule as the API gives it, with its words."""

from typing import Literal

from typing_extensions import TypedDict

from retention import wording
from retention.grace import ChatRules
from retention.rule import Rule


class RuleWords(TypedDict):
    label: str
    summary: str


class RuleView(RuleWords):
    type: Literal["count", "age", "all"]
    value: int | None
    reason: str
    reason_code: str
    # What the chat keeps until somebody prunes by hand. Null if the rule applies by itself.
    unattended: RuleWords | None


def view_of(rule: Rule, peer_name: str = "") -> RuleView:
    return RuleView(
        **_words(rule),
        type=rule.keep.type if rule.keep else "all",
        value=rule.keep.value if rule.keep else None,
        reason=wording.reason(rule, peer_name),
        reason_code=rule.reason,
        unattended=_words(rule.unattended) if rule.waits_for_a_prune_by_hand else None,
    )


def view_of_current(rules: ChatRules, peer_name: str = "") -> RuleView:
    """In a grace period the outgoing rule has lost its reason: a hold, say, has been lifted."""
    view = view_of(rules.current, peer_name)
    if rules.coming and not rules.only_hourly_pruning_waits:
        view["label"], view["summary"], view["reason"] = wording.outgoing(
            rules.current, rules.coming
        )
    return view


def _words(rule: Rule) -> RuleWords:
    return RuleWords(label=wording.label(rule), summary=wording.summary(rule))
