"""For changes that a borrowed browser or a leaked token must not be enough for."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from chat.accounts import logins
from chat.errors import Forbidden
from chat.identity.actor import Actor
from chat.identity.credentials import Credential, verify
from chat.models import User
from chat.storage.clock import now_ms
from chat.storage.limits import throttle

RECENT_MS = 10 * 60 * 1000
CONFIRMED_AT = "confirmed_at"


class RecentLogin:
    """Stands in for the password of somebody who has none."""


Proof = str | RecentLogin


def confirmed_user(actor: Actor, proof: Proof) -> User:
    user = User.objects.get(pk=actor.id)
    if isinstance(proof, RecentLogin):
        return user
    if not (user.is_bot or uses_password(user)):
        text = _("Confirm that it is you first, in Settings → Security.")
        raise Forbidden(text, code="confirmation_needed")
    throttle("password", actor.id, limit=20, seconds=900)
    if not user.check_password(proof):
        raise Forbidden(_("That is not your current password."), code="wrong_password")
    return user


def proof_of(request: HttpRequest, actor: Actor, password: str) -> Proof:
    """Whoever has a password gives it, however recent their login is."""
    if uses_password(User.objects.get(pk=actor.id)):
        return password
    # The request may have come with a token, and with somebody else's cookie.
    visitor = verify(Credential.of_session(request.session))
    return RecentLogin() if visitor and visitor.id == actor.id and is_recent(request) else password


def uses_password(user: User) -> bool:
    return user.has_usable_password() and not settings.TIDECHAT_OIDC_ONLY


def is_recent(request: HttpRequest) -> bool:
    logged_in_at = request.session.get(logins.DETAILS, {}).get("at", 0)
    return bool(now_ms() - request.session.get(CONFIRMED_AT, logged_in_at) < RECENT_MS)


def note_confirmed(request: HttpRequest) -> None:
    request.session[CONFIRMED_AT] = now_ms()
