"""The one place where a login begins. Every way in passes here, and so meets the second step.

Between the steps the session names no user to Django, so everything else takes it for a stranger's.
"""

from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.contrib import auth
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import logins
from chat.accounts.factors import policy
from chat.accounts.refusals import LoginRefused
from chat.accounts.sso import rules
from chat.identity import audit
from chat.models import User

WAITING = "second_step"
PATIENCE = timedelta(minutes=15)


class Way(StrEnum):
    PASSWORD = "password"  # noqa: S105 (the name of a way)
    # With its PIN or fingerprint, which makes it two factors by itself.
    PASSKEY = "passkey"
    SSO = "sso"
    # A link that was printed on the server.
    SHELL = "shell"


# What the audit trail says. Whole sentences, because those can be searched in any language.
IN_ONE_STEP = {
    Way.PASSWORD: gettext_noop("Logged in with a password"),
    Way.PASSKEY: gettext_noop("Logged in with a passkey"),
    Way.SSO: gettext_noop("Logged in with single sign-on"),
    Way.SHELL: gettext_noop("Logged in with a link from the server"),
}
IN_TWO_STEPS = {
    Way.PASSWORD: gettext_noop("Logged in with a password and a second factor"),
    Way.SSO: gettext_noop("Logged in with single sign-on and a second factor"),
    Way.SHELL: gettext_noop("Logged in with a link from the server and a second factor"),
}


class Waiting(NamedTuple):
    user: User
    way: Way
    onward: str


def enter(request: HttpRequest, user: User, way: Way, onward: str = "/") -> str:
    """For somebody who has passed the first step. Returns the path that they go to next."""
    require_open(user, way)
    if way == Way.PASSKEY or not (user.factors.exists() or policy.applies_to(user)):
        return _begin(request, Waiting(user, way, onward), IN_ONE_STEP[way])
    auth.logout(request)
    until = timezone.now() + PATIENCE
    request.session[WAITING] = [user.pk, user.get_session_auth_hash(), until, way.value, onward]
    request.session.set_expiry(PATIENCE)
    return reverse("second-step")


def waiting(request: HttpRequest) -> Waiting | None:
    """Whoever is between the steps in this browser. A new password voids their first step."""
    if WAITING not in request.session:
        return None
    user_id, password_hash, until, way, onward = request.session[WAITING]
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or user.get_session_auth_hash() != password_hash or timezone.now() > until:
        return None
    return Waiting(user, Way(way), onward)


def finish(request: HttpRequest, passed: Waiting) -> str:
    """For somebody who has passed the second step too."""
    require_open(passed.user, passed.way)
    return _begin(request, passed, IN_TWO_STEPS[passed.way])


def require_open(user: User, way: Way) -> None:
    if not user.is_active or user.has_ended or user.is_bot:
        advice = _("This account is deactivated. Ask an administrator to activate it.")
        raise LoginRefused(advice, gettext_noop("The account is deactivated"), user)
    if way in {Way.PASSWORD, Way.PASSKEY}:
        rules.require_passwords()
    if way != Way.SHELL and rules.lapsed().filter(user=user).exists():
        advice = _("Your organisation has to confirm your account. Use single sign-on this time.")
        why = gettext_noop("The provider has not confirmed the account lately")
        raise LoginRefused(advice, why, user)


def _begin(request: HttpRequest, passed: Waiting, what: str) -> str:
    user, way, onward = passed
    auth.logout(request)  # Whoever was here before must not keep their open sockets.
    auth.login(request, user)
    request.session[logins.BY_SHELL] = way == Way.SHELL
    audit.record(user, audit.Kind.LOGIN, what, user)
    return onward
