"""Checks passwords, for the login page and Django admin alike."""

from hashlib import sha256
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest
from django.utils.translation import gettext_noop

from chat.accounts import refusals
from chat.errors import RateLimited
from chat.identity.addresses import client_network
from chat.models import User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.limits import throttle

# Addresses are not unique. The password tells the oldest few accounts that share one apart.
MOST_SHARING = 5


class ThrottledBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """Takes a username in any letter case, or an email address. Raises RateLimited."""
        name = User.normalize_username((username or "").strip().removeprefix("@"))
        network, guess = client_network(request), password or ""
        throttle("login-address", network, limit=300, seconds=900)
        persons = User.objects.filter(is_bot=False).order_by("-is_active", "pk")
        by_name = persons.filter(username__iexact=name)
        named = by_name or (persons.filter(email__iexact=name) if "@" in name else by_name)
        if not named:
            _count_guess(sha256(name.casefold().encode()).hexdigest(), network)
            User().set_password(guess)  # Takes as long as a wrong password would.
            refusals.report(gettext_noop("No account has the name that was typed"))
        locked_out = None
        for user in named[:MOST_SHARING]:
            try:
                if _admits(user, guess, network):
                    return user
            except RateLimited as refusal:
                locked_out = refusal
        for user in named[:MOST_SHARING]:
            refusals.report(_why_not(user, is_locked_out=bool(locked_out)), user)
        if locked_out:
            raise locked_out
        return None


def _admits(user: User, guess: str, network: str) -> bool:
    # By id, because MySQL finds one account under many spellings. By password too, so that
    # setting a new one ends a lockout.
    account = f"{user.pk}:{sha256(user.password.encode()).hexdigest()[:8]}"
    _count_guess(account, network)
    if not (user.check_password(guess) and user.is_active):
        return False
    for subject in (f"{account}:{network}", account):
        redis().delete(keys.rate("login", subject))
    return True


def _why_not(user: User, *, is_locked_out: bool) -> str:
    if is_locked_out:
        return gettext_noop("Too many attempts")
    if not user.is_active:
        return gettext_noop("The account is deactivated")
    if not user.has_usable_password():
        return gettext_noop("The account has no password")
    return gettext_noop("Wrong password")


def _count_guess(account: str, network: str) -> None:
    """Before it is checked, so that guesses sent at once cannot slip past.

    One address runs into its own limit long before the account's, and so cannot lock the owner out.
    """
    throttle("login", f"{account}:{network}", limit=10, seconds=900)
    throttle("login", account, limit=100, seconds=3600)
