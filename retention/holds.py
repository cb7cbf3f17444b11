"""A chat on hold is neither pruned nor deleted."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from chat.errors import Conflict, Forbidden
from chat.identity.actor import Actor
from chat.models import ChatMember
from chat.rooms import access
from retention import consent
from retention.models import ChatPolicy, SitePolicy
from retention.refresh import tell_tabs

Hold = ChatPolicy.Hold
LIFT = "lift"
# A chat has one hold, and a weaker one never replaces a stronger.
WEAKEST_FIRST = ["", Hold.IMPORT, Hold.OWNER, Hold.RESTORE, Hold.ADMIN]
ONLY_FOR_ADMINISTRATORS = {Hold.RESTORE, Hold.ADMIN}


def is_held(chat_id: int) -> bool:
    own = ChatPolicy.objects.filter(chat=chat_id).exclude(hold="")
    return own.exists() or SitePolicy.current().hold


@transaction.atomic
def hold(actor: Actor, chat_id: int) -> None:
    """An administrator can hold any chat, also one that they are not in."""
    access.lock(chat_id)
    if not actor.is_staff:
        access.require_owner(actor, chat_id)
    place(chat_id, Hold.ADMIN if actor.is_staff else Hold.OWNER)


def hold_imported(chat_id: int) -> None:
    """Call before loading history. A chat that has none yet gets no notice."""
    place(chat_id, Hold.IMPORT)


@transaction.atomic
def place(chat_id: int, kind: Hold) -> None:
    policy, _created = ChatPolicy.objects.get_or_create(chat=access.lock(chat_id))
    if WEAKEST_FIRST.index(kind) > WEAKEST_FIRST.index(policy.hold):
        policy.hold, policy.agreed_to = kind, ""
    policy.save()


def may_lift(actor: Actor, member: ChatMember, kind: str) -> bool:
    if kind in ONLY_FOR_ADMINISTRATORS:
        return actor.is_staff
    return bool(kind) and consent.speaks_for_chat(actor, member)


@transaction.atomic
def lift(actor: Actor, chat_id: int) -> None:
    """The rule returns after the grace period. In a direct chat, the second person's call lifts."""
    chat = access.lock(chat_id)
    member = None if actor.is_staff else access.membership(actor, chat_id)
    policy = ChatPolicy.objects.filter(chat=chat).exclude(hold="").first()
    if policy is None:
        raise Conflict(_("This chat has no hold of its own to lift."), code="not_on_hold")
    if member and not may_lift(actor, member, policy.hold):
        if policy.hold in ONLY_FOR_ADMINISTRATORS:
            raise Forbidden(_("Only an administrator can lift this hold."))
        raise Forbidden(_("Only the owner of a channel can do this."))
    if member is None or consent.agree(actor, member, LIFT):
        policy.hold, policy.agreed_to = "", ""
        policy.save()
    transaction.on_commit(partial(tell_tabs, chat_id))
