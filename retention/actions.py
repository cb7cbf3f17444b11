"""What people choose about history. Saving a choice refreshes the rules (receivers.py)."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.errors import Conflict, Forbidden
from chat.identity import audit
from chat.identity.actor import Actor, require_administrator
from chat.rooms import access
from chat.storage.clock import to_ms
from retention import consent, plan, refresh, site_preview
from retention.models import ChatPolicy, Override, SitePolicy
from retention.plan import Plan
from retention.rule import Keep
from retention.site_preview import SitePreview


@transaction.atomic
def set_override(actor: Actor, chat_id: int, keep: Keep | None) -> None:
    access.lock(chat_id)
    member = access.membership(actor, chat_id)
    override = Override(member=member)
    override.own_choice = True
    if keep:
        override.type, override.value = keep
        override.save()
    else:
        override.delete()


@transaction.atomic
def set_channel_rule(actor: Actor, chat_id: int, keep: Keep | None) -> None:
    chat = access.lock(chat_id)
    access.require_owner(actor, chat_id)
    rule = keep._asdict() if keep else {"type": "", "value": None}
    ChatPolicy.objects.update_or_create(chat=chat, defaults=rule)


def confirm(actor: Actor, chat_id: int, effective_at: datetime | None = None) -> None:
    """Ends the grace period. With `effective_at`, only that of the change which the caller saw."""
    member = access.membership(actor, chat_id)
    if not consent.speaks_for_chat(actor, member):
        raise Forbidden(_("Only the owner of a channel can do this."))
    with transaction.atomic():
        access.lock(chat_id)
        waiting = plan.make_one(chat_id)
        if not waiting.rules.coming:
            raise Conflict(_("No change of rule is waiting."), code="nothing_pending")
        if effective_at and to_ms(effective_at) != waiting.rules.coming_at_ms:
            raise _changed_meanwhile()
        agreed = consent.agree(actor, member, confirmation_of(waiting))
        if agreed and not refresh.store([waiting.without_grace()], {}):
            raise _changed_meanwhile()
    if agreed:
        audit.record(
            actor, audit.Kind.RETENTION, gettext_noop("Ended the chat's grace period"), member.chat
        )
    refresh.tell_tabs(chat_id)


def confirmation_of(waiting: Plan) -> str:
    """A stricter change has a new date, so agreement to an earlier one does not carry over."""
    return f"confirm:{waiting.rules.coming_at_ms}"


def site_policy(actor: Actor) -> SitePolicy:
    require_administrator(actor)
    return SitePolicy.current()


def change_site_policy(actor: Actor, **changes: object) -> SitePolicy:
    """Raises Django's ValidationError for a value that the model refuses."""
    return _save_site_policy(actor, changes)


@transaction.atomic
def preview_site_policy(actor: Actor, **changes: object) -> SitePreview:
    _save_site_policy(actor, changes)
    found = site_preview.of_change(refresh.chat_batches())
    transaction.set_rollback(True)
    return found


def _save_site_policy(actor: Actor, changes: dict[str, object]) -> SitePolicy:
    policy = site_policy(actor)
    for name, value in changes.items():
        setattr(policy, name, value)
    policy.full_clean()
    policy.save(update_fields=None if policy._state.adding else [*changes, "automatic_since"])
    return policy


def _changed_meanwhile() -> Conflict:
    return Conflict(_("The rule has just changed. Look at it again."), code="rule_changed")
