"""What a chat is told when its rule changes. Codes and parameters are stored for good."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.history.record import Body
from chat.storage.clock import iso
from retention import wording
from retention.plan import Plan
from retention.rule import Keep, Limits, Reason, Rule

CHANGED = "retention_changed"
PENDING = "retention_pending"


def body(plan: Plan, at_stake: int) -> Body:
    old, rule = plan.before.current, plan.rules.latest
    params: dict[str, Any] = {
        "type": rule.keep.type if rule.keep else "all",
        "value": rule.keep.value if rule.keep else None,
        "reason": rule.reason.value,
        "limits": {name: limit for name, limit in rule.limits._asdict().items() if limit},
        "hourly": rule.hourly,
    }
    if plan.state.has_kept:
        params["has_kept"] = True
    if not plan.rules.coming:
        return Body(code=CHANGED, params=params)
    warning = {
        "effective_at": iso(plan.rules.coming_at_ms),
        "would_remove": at_stake,
        "export_url": export_url(plan.chat_id),
        "hold_lifted": old.held,
        "hourly_begins": rule.hourly and not old.hourly,
    }
    return Body(code=PENDING, params=params | warning)


def export_url(chat_id: int) -> str:
    return f"/chats/{chat_id}/export?format=zip"


def word_changed(params: Mapping[str, Any]) -> str:
    rule = _rule_in(params)
    if rule.waits_for_a_prune_by_hand:
        text = _("When an administrator prunes, this chat now %(keeps)s: %(reason)s.")
        words = f"{text % _in_words(rule)} {_until_a_prune(rule)}"
    else:
        words = _("This chat now %(keeps)s: %(reason)s.") % _in_words(rule)
    return f"{words} {wording.of_kept(rule)}" if params.get("has_kept") and rule.keep else words


def word_pending(params: Mapping[str, Any]) -> str:
    rule = _rule_in(params)
    by_hand = rule.waits_for_a_prune_by_hand
    if by_hand:
        text = _("From %(date)s, when an administrator prunes, this chat %(keeps)s: %(reason)s.")
    else:
        text = _("From %(date)s this chat %(keeps)s: %(reason)s.")
    # The page shows a time in this form in the reader's own zone.
    date = f"{datetime.fromisoformat(params['effective_at']).astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    sentences = [
        params["hold_lifted"] and _("The hold has been lifted."),
        params.get("hourly_begins") and _("Hourly pruning has been switched on."),
        text % {"date": date, **_in_words(rule)},
        by_hand and _until_a_prune(rule),
        params.get("has_kept") and wording.of_kept(rule),
        _cost(params["would_remove"]),
        f"[{_('Export the history')}]({params['export_url']})",
    ]
    return " ".join(sentence for sentence in sentences if sentence)


def word_gap(_params: Mapping[str, Any]) -> str:
    return _("Messages are missing here: they were pruned, and no archive of them was restored.")


def _cost(at_stake: int) -> str:
    if not at_stake:
        return _("As it stands, this change removes nothing.")
    return ngettext(
        "As it stands, this change removes %(number)s message.",
        "As it stands, this change removes %(number)s messages.",
        at_stake,
    ) % {"number": number_format(at_stake, force_grouping=True)}


def _until_a_prune(rule: Rule) -> str:
    return _("Until such a prune it %(keeps)s.") % {"keeps": wording.summary(rule.unattended)}


def _rule_in(params: Mapping[str, Any]) -> Rule:
    keep = Keep(params["type"], params["value"]) if params["value"] else None
    limits = Limits(**params["limits"])
    return Rule(keep, Reason(params["reason"]), limits, params.get("hourly", True))


def _in_words(rule: Rule) -> dict[str, str]:
    return {"keeps": wording.summary(rule), "reason": wording.reason(rule)}
