"""Invitations to the site."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import mail
from chat.errors import Forbidden, Invalid, NotFound
from chat.identity import audit
from chat.identity.actor import Actor, require_administrator
from chat.identity.addresses import absolute_url
from chat.models import Chat, Invitation, User

DEFAULT_DAYS = 7
MAX_DAYS = 365
LAST_YEAR = 9000


@transaction.atomic
def create(
    actor: Actor,
    *,
    email: str = "",
    reusable: bool = False,
    days: int = DEFAULT_DAYS,
    guest: bool = False,
    guest_until: datetime | None = None,
    channels: Collection[int] = (),
) -> Invitation:
    """It is also mailed, if it has an address and the site sends email."""
    require_administrator(actor)
    if email and reusable:
        raise Invalid(_("An invitation to an email address is for one person."))
    if not guest and (guest_until or channels):
        raise Invalid(_("Only a guest's invitation has channels or an end date."))
    check_end_date(guest_until)
    expires_at = timezone.now() + timedelta(days=days)
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    invitation = Invitation(
        created_by_id=actor.id,
        email=email.strip(),
        reusable=reusable,
        expires_at=min(expires_at, guest_until or expires_at),
        is_guest=guest,
        guest_until=guest_until,
    )
    invitation.full_clean()
    invitation.save()
    audit.record(actor, audit.Kind.ACCOUNT, gettext_noop("Made an invitation"), invitation)
    invitation.channels.set(open_channels(channels))
    if invitation.email and mail.is_configured():
        _mail(invitation)
    return invitation


def check_end_date(until: datetime | None) -> None:
    if until and until <= timezone.now():
        raise Invalid(_("A guest's end date must be in the future."))
    if until and until.year > LAST_YEAR:
        raise Invalid(_("This end date is too far away. Leave it out instead."))


def open_channels(chat_ids: Collection[int]) -> list[Chat]:
    """Those that a guest is to be put in."""
    found = Chat.objects.filter(pk__in=chat_ids, kind=Chat.Kind.CHANNEL, archived=False)
    if missing := set(chat_ids) - {channel.pk for channel in found}:
        text = _("There is no channel %(id)d, or it is archived.") % {"id": min(missing)}
        raise NotFound(text, code="unknown_chat")
    return sorted(found, key=lambda channel: channel.pk)


def pending(actor: Actor) -> list[Invitation]:
    require_administrator(actor)
    return list(_usable().prefetch_related("channels").order_by("-pk"))


@transaction.atomic
def revoke(actor: Actor, invitation_id: int) -> None:
    require_administrator(actor)
    invitation = Invitation.objects.filter(pk=invitation_id).first()
    if invitation is None:
        raise NotFound(_("This invitation has been used or revoked already."))
    audit.record(actor, audit.Kind.ACCOUNT, gettext_noop("Revoked an invitation"), invitation)
    invitation.delete()


def count_made_by(user: User) -> int:
    return Invitation.objects.filter(created_by=user, expires_at__gt=timezone.now()).count()


def find(secret: str) -> Invitation:
    if invitation := _usable().filter(secret=secret.strip()).first():
        return invitation
    raise _spent()


def addressed_to(email: str) -> Invitation | None:
    alike = _usable().filter(email__iexact=email).order_by("-pk")
    return next((one for one in alike if one.email.lower() == email.lower()), None)


def use(invitation: Invitation) -> None:
    """Inside the transaction that creates the account."""
    if not invitation.reusable and not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise _spent()


def _usable() -> QuerySet[Invitation]:
    """Invitations lapse with the rights of whoever made them."""
    return Invitation.objects.filter(
        expires_at__gt=timezone.now(), created_by__is_active=True, created_by__is_staff=True
    )


def _spent() -> Forbidden:
    text = _("This invitation has been used, or has expired. Ask for a new one.")
    return Forbidden(text, code="bad_invitation")


def _mail(invitation: Invitation) -> None:
    words = {
        "name": invitation.created_by.name,
        "link": absolute_url(invitation.get_absolute_url()),
    }
    body = _("%(name)s invites you to their team's chat. Create your account here:\n\n%(link)s")
    mail.send(invitation.email, _("%(name)s invites you to Tidechat") % words, body % words)
