"""Changing a password, and the one-time links that set one. Either ends all the user's logins."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from chat.accounts import mail
from chat.accounts.confirming import Proof, confirmed_user
from chat.accounts.sso import rules
from chat.errors import NotFound, RateLimited
from chat.identity.actor import Actor
from chat.identity.addresses import absolute_url
from chat.models import SsoIdentity, User
from chat.storage.limits import throttle

MAX_LENGTH = 1024
LINK_LIFETIME = timedelta(days=14)
RESET_LIFETIME = timedelta(hours=2)
SALT = "chat.password-link.1"


def change(actor: Actor, proof: Proof, new: str) -> User:
    rules.require_passwords()
    return _set(confirmed_user(actor, proof), new)


def link_path(user: User, lifetime: timedelta = LINK_LIFETIME, *, maker_id: int = 0) -> str:
    """A link that an administrator has made lapses with their rights."""
    rules.require_passwords()
    expires = int((timezone.now() + lifetime).timestamp())
    terms = [user.pk, expires, _fingerprint(user), *filter(None, [maker_id])]
    token = signing.Signer(salt=SALT).sign_object(terms)
    return reverse("set-password", args=[token])


def user_of_link(token: str) -> User:
    rules.require_passwords()
    spent = NotFound(_("This link has been used, or has expired. Ask for a new one."))
    try:
        user_id, expires, fingerprint, *maker = signing.Signer(salt=SALT).unsign_object(token)
    except signing.BadSignature:
        raise spent from None
    user = User.objects.filter(pk=user_id, is_active=True, is_bot=False).first()
    in_time = timezone.now().timestamp() < expires
    if not (user and in_time and constant_time_compare(fingerprint, _fingerprint(user))):
        raise spent
    if maker and not User.objects.filter(pk__in=maker, is_active=True, is_staff=True).exists():
        raise spent
    return user


@transaction.atomic
def set_by_link(token: str, password: str) -> User:
    User.objects.select_for_update().get(pk=user_of_link(token).pk)
    return _set(user_of_link(token), password)


def request_reset(name_or_address: str, network: str) -> None:
    """Answers alike whether or not there is such an account."""
    rules.require_passwords()
    mail.require_configured()
    throttle("reset-address", network, limit=20, seconds=3600)
    typed = name_or_address.strip().removeprefix("@")
    named = User.objects.filter(Q(username__iexact=typed) | Q(email__iexact=typed))
    with mail.connected() as server:  # For everybody, so that everybody hears of an outage.
        for user in named.filter(is_active=True, is_bot=False).exclude(email=""):
            with suppress(RateLimited, mail.MailFailed):
                throttle("reset", user.pk, limit=3, seconds=3600)
                _mail_reset_link(user, server)


def _mail_reset_link(user: User, server: mail.Server) -> None:
    link = absolute_url(link_path(user, RESET_LIFETIME))
    with mail.writing_to(user, otherwise=get_language()):
        body = _(
            "To choose a new password for %(name)s, open this link within two hours:\n\n"
            "%(link)s\n\nIf you did not ask for this, ignore it: nothing has changed."
        ) % {"name": user.username, "link": link}
        mail.send(user.email, _("Your Tidechat password"), body, server)


def _set(user: User, password: str) -> User:
    validate_password(password, user)
    user.set_password(password)
    user.save(update_fields=["password"])
    return user


def _fingerprint(user: User) -> str:
    """It changes with the password, which is what makes a link work only once, and when the
    account is claimed by single sign-on instead."""
    identities = SsoIdentity.objects.filter(user=user).values_list("digest", flat=True)
    state = ":".join([user.password, user.email, *identities])
    return salted_hmac(SALT, state, algorithm="sha256").hexdigest()[:16]
