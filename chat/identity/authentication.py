"""Who is calling: an API token, or the browser's login. Neither needs SQL."""

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from chat.errors import Forbidden, Unauthenticated
from chat.identity.actor import Actor, not_logged_in
from chat.identity.credentials import Credential, verify


def bearer_credential(authorization: str) -> Credential | None:
    scheme, _space, token = authorization.partition(" ")
    return Credential.of_token(token.strip()) if scheme.lower() == "bearer" else None


def credential_of(request: HttpRequest, session: SessionBase) -> Credential | None:
    """The one that the API goes by: a valid token, or else the login, which is not checked here."""
    token = bearer_credential(request.META.get("HTTP_AUTHORIZATION", ""))
    return token if verify(token) else Credential.of_session(session)


def verify_token(credential: Credential | None) -> Actor | None:
    """Tells an expired token from a wrong one."""
    if credential and credential.has_expired:
        raise Unauthenticated(_("This token has expired. Make a new one."), code="token_expired")
    return verify(credential)


def refuse_read_only(credential: Credential | None) -> None:
    if credential and credential.read_only:
        raise Forbidden(_("This token may only read."), code="read_only_token")


def require_full_rights(request: HttpRequest) -> None:
    """For a GET whose reply lets its reader do more than read, as an invitation's link does."""
    refuse_read_only(bearer_credential(request.META.get("HTTP_AUTHORIZATION", "")))


def actor_of(request: HttpRequest) -> Actor:
    """For a view outside the API that only reads, such as a download."""
    actor = TOKEN(request) or verify(Credential.of_session(request.session))
    if actor is None:
        raise not_logged_in()
    return actor


def csrf_failed() -> Forbidden:
    return Forbidden(_("The CSRF check failed. Reload the page and try again."), code="csrf")


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> Actor | None:
        return self.authenticate(request, request.META.get("HTTP_AUTHORIZATION", ""))

    def authenticate(self, request: HttpRequest, token: str) -> Actor | None:
        credential = bearer_credential(token)
        actor = verify_token(credential)
        if actor and request.method not in {"GET", "HEAD"}:
            refuse_read_only(credential)
        return actor


class BrowserLogin(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> Actor | None:
        actor = verify(Credential.of_session(request.session))
        # Only for a login, so that a bad token is told 401 and not about CSRF.
        if actor and check_csrf(request):
            raise csrf_failed()
        return actor


TOKEN = Token()
BROWSER_LOGIN = BrowserLogin(csrf=False)
