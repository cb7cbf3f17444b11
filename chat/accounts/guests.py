"""Making guests and members, putting guests in channels, and a guest's end date."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import administration, invitations, signup
from chat.errors import Invalid
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import Chat, User
from chat.rooms import membership


@transaction.atomic
def make_guest(actor: Actor, username: str, *, until: datetime | None) -> None:
    """Also changes a guest's end date. They stay in the chats that they are in."""
    user = _locked(actor, username)
    if user.is_bot:
        raise Invalid(_("A bot cannot be a guest."))
    if user.is_staff:
        raise Invalid(_("An administrator cannot be a guest. Take their rights away first."))
    if until != user.guest_until:
        invitations.check_end_date(until)
    restrict(actor, user, until=until)


def restrict(by: Actor | None, user: User, *, until: datetime | None = None) -> None:
    """Asks nobody's permission."""
    if not user.is_guest:
        audit.record(by, audit.Kind.ROLE, gettext_noop("Made a guest"), user)
    if until and until != user.guest_until:
        what = gettext_noop("Set the guest's end date to %(date)s")
        audit.record(by, audit.Kind.ROLE, what, user, date=until.isoformat(" ", "minutes"))
    elif until != user.guest_until:
        audit.record(by, audit.Kind.ROLE, gettext_noop("Removed the guest's end date"), user)
    user.is_guest, user.guest_until = True, until
    user.save(update_fields=["is_guest", "guest_until"])


@transaction.atomic
def make_member(actor: Actor, username: str) -> None:
    user = _locked(actor, username)
    if user.is_guest:
        user.is_guest, user.guest_until = False, None
        user.save(update_fields=["is_guest", "guest_until"])
        signup.join_default_channels(user)
        audit.record(actor, audit.Kind.ROLE, gettext_noop("Made the guest a member"), user)


def channels_of(user: User) -> QuerySet[Chat]:
    return Chat.objects.filter(kind=Chat.Kind.CHANNEL, members__user=user)


@transaction.atomic
def move(
    actor: Actor, username: str, *, add_to: Collection[int], remove_from: Collection[int]
) -> None:
    """Puts a guest in channels and takes them out, whether or not the actor is in those."""
    user = _locked(actor, username)
    if not user.is_guest:
        raise Invalid(_("%(name)s is not a guest.") % {"name": user.username})
    for channel in invitations.open_channels(add_to):
        membership.enrol(channel.pk, [user.pk])
    left = user.memberships.filter(chat__in=remove_from, chat__kind=Chat.Kind.CHANNEL)
    for member in left.order_by("chat_id"):
        membership.dismiss(member)


def deactivate_ended() -> None:
    """Their logins and tokens have ended by themselves. This stops all that works in their name."""
    ended = User.objects.filter(is_active=True, guest_until__lte=timezone.now())
    for user_id in list(ended.values_list("pk", flat=True)):
        with transaction.atomic():
            if user := ended.select_for_update().filter(pk=user_id).first():
                audit.record(None, audit.Kind.ROLE, gettext_noop("The guest's time is up"), user)
                user.is_active = False
                user.save(update_fields=["is_active"])


def _locked(actor: Actor, username: str) -> User:
    return User.objects.select_for_update().get(pk=administration.account(actor, username).pk)
