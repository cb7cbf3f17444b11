"""What a chat is told when its rule changes. Codes and parameters are stored for good."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils.formats import date_format, number_format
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
    rule = plan.standing.latest
    params: dict[str, Any] = {
        "type": rule.keep.type if rule.keep else "all",
        "value": rule.keep.value if rule.keep else None,
        "reason": rule.reason.value,
        "limits": {name: limit for name, limit in rule.limits._asdict().items() if limit},
    }
    if not plan.standing.coming:
        return Body(code=CHANGED, params=params)
    warning = {
        "effective_at": iso(plan.standing.coming_at_ms),
        "would_remove": at_stake,
        "export_url": export_url(plan.chat_id),
        "hold_lifted": plan.standing.rule.held,
    }
    return Body(code=PENDING, params=params | warning)


def export_url(chat_id: int) -> str:
    return f"/chats/{chat_id}/export?format=html"


def word_changed(params: Mapping[str, Any]) -> str:
    return _("This chat now %(keeps)s: %(reason)s.") % _rule_in_words(params)


def word_pending(params: Mapping[str, Any]) -> str:
    when = date_format(datetime.fromisoformat(params["effective_at"]), "j E Y, H:i")
    at_stake = params["would_remove"]
    loss = ngettext(
        "As it stands, %(number)s message will be removed then.",
        "As it stands, %(number)s messages will be removed then.",
        at_stake,
    ) % {"number": number_format(at_stake, force_grouping=True)}
    sentences = [
        _("From %(date)s UTC this chat %(keeps)s: %(reason)s.")
        % {"date": when, **_rule_in_words(params)},
        loss if at_stake else _("As it stands, nothing will be removed then."),
        f"[{_('Export the history')}]({params['export_url']})",
    ]
    return " ".join(
        [_("The hold has been lifted."), *sentences] if params["hold_lifted"] else sentences
    )


def _rule_in_words(params: Mapping[str, Any]) -> dict[str, str]:
    keep = Keep(params["type"], params["value"]) if params["value"] else None
    rule = Rule(keep, Reason(params["reason"]), Limits(**params["limits"]))
    return {"keeps": wording.summary(rule), "reason": wording.reason(rule)}
