"""That an email address is its holder's: by a mailed link, or on an administrator's word."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from chat.accounts import mail
from chat.errors import Conflict, Forbidden, Invalid, NotFound, RateLimited
from chat.identity import audit, people
from chat.identity.actor import Actor, require_administrator
from chat.identity.addresses import absolute_url
from chat.models import User
from chat.storage.limits import throttle

LINK_LIFETIME = timedelta(days=3)
SALT = "chat.email-link.1"


def follow_new_address(user: User, *, vouched: str = "") -> None:
    """For an address that its holder has just typed. `vouched` is one that an administrator did.

    If the link cannot be sent, the address is saved all the same, and Settings offers another.
    """
    if vouched and vouched.lower() == user.email.lower():
        user.verified_email = user.email
    is_awaited = mail.is_configured() and bool(user.email) and not user.email_verified
    user.awaited_email = user.email if is_awaited else ""
    User.objects.filter(pk=user.pk).update(
        verified_email=user.verified_email, awaited_email=user.awaited_email
    )
    if is_awaited:
        transaction.on_commit(partial(_try_to_mail, user))


def send_link(actor: Actor) -> None:
    user = User.objects.get(pk=actor.id)
    if not user.email:
        raise Invalid(_("Save an email address first."))
    if user.email_verified:
        raise Conflict(_("Your email address is verified already."), code="already_verified")
    _mail_link(user)


def link_path(user: User) -> str:
    token = signing.TimestampSigner(salt=SALT).sign_object([user.pk, _fingerprint(user.email)])
    return reverse("verify-email", args=[token])


@transaction.atomic
def confirm(actor: Actor, token: str) -> None:
    """Only in the account that asked. Or anybody could enter a colleague's address, wait for them
    or their mail filter to open the link, and then receive their single sign-on.
    """
    try:
        user_id, fingerprint = signing.TimestampSigner(salt=SALT).unsign_object(
            token, max_age=LINK_LIFETIME
        )
    except signing.BadSignature:
        raise NotFound(_("This link is incomplete, or has expired. Ask for a new one.")) from None
    if user_id != actor.id:
        text = _("This link is for another account. Log in to that one, and open it again.")
        raise Forbidden(text)
    user = User.objects.select_for_update().get(pk=actor.id)
    if fingerprint != _fingerprint(user.email):
        raise NotFound(_("This link is for an address that you have changed since."))
    if not user.email_verified:
        _set_verified(actor, user, user.email, gettext_noop("Verified the email address"))


@transaction.atomic
def vouch(actor: Actor, username: str, address: str) -> None:
    """`address` is the one that the administrator saw: its holder may have changed it since."""
    user = _locked_for_administrator(actor, username)
    if not user.email or address.strip().lower() != user.email.lower():
        text = _("That is not this account's email address now. Look at it again.")
        raise Conflict(text, code="address_changed")
    if not user.email_verified:
        _set_verified(actor, user, user.email, gettext_noop("Vouched for the email address"))


@transaction.atomic
def withdraw(actor: Actor, username: str) -> None:
    """The address then counts as one that has just been typed."""
    user = _locked_for_administrator(actor, username)
    if user.email_verified:
        _set_verified(actor, user, "", gettext_noop("Marked the email address as not verified"))


def _locked_for_administrator(actor: Actor, username: str) -> User:
    require_administrator(actor)
    return User.objects.select_for_update().get(pk=people.find(actor, username).pk)


def _set_verified(actor: Actor, user: User, address: str, what: str) -> None:
    awaited = "" if address else user.email
    User.objects.filter(pk=user.pk).update(verified_email=address, awaited_email=awaited)
    audit.record(actor, audit.Kind.ACCOUNT, what, user)


def _try_to_mail(user: User) -> None:
    with suppress(mail.MailFailed, RateLimited):
        _mail_link(user)


def _mail_link(user: User) -> None:
    mail.require_configured()
    throttle("verify-email", user.pk, limit=5, seconds=3600)
    throttle("verify-email-to", _fingerprint(user.email), limit=5, seconds=3600)
    with mail.writing_to(user, otherwise=get_language()):
        body = _(
            "To verify that this address belongs to the Tidechat account %(name)s, open this link "
            "within three days, and log in if you are asked to:\n\n%(link)s\n\n"
            "If that is not your account, ignore this email."
        ) % {"name": user.username, "link": absolute_url(link_path(user))}
        mail.send(user.email, _("Verify your email address"), body)


def _fingerprint(address: str) -> str:
    return salted_hmac(SALT, address.lower(), algorithm="sha256").hexdigest()[:16]
