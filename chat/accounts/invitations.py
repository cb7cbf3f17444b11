"""Invitations to the site."""

from datetime import timedelta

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
from chat.models import Invitation, User

DEFAULT_DAYS = 7
MAX_DAYS = 365


@transaction.atomic
def create(
    actor: Actor, *, email: str = "", reusable: bool = False, days: int = DEFAULT_DAYS
) -> Invitation:
    """It is also mailed, if it has an address and the site sends email."""
    require_administrator(actor)
    if email and reusable:
        raise Invalid(_("An invitation to an email address is for one person."))
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    invitation = Invitation(
        created_by_id=actor.id,
        email=email.strip(),
        reusable=reusable,
        expires_at=timezone.now() + timedelta(days=days),
    )
    invitation.full_clean()
    invitation.save()
    audit.record(actor, audit.Kind.ACCOUNT, gettext_noop("Made an invitation"), invitation)
    if invitation.email and mail.is_configured():
        _mail(invitation)
    return invitation


def pending(actor: Actor) -> list[Invitation]:
    require_administrator(actor)
    return list(_usable().order_by("-pk"))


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
