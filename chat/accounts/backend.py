"""Checks passwords, for the login page and Django admin alike."""

from hashlib import sha256
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from chat.identity.addresses import client_network
from chat.models import User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.limits import throttle


class ThrottledBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """Takes the name in any letter case. Raises RateLimited."""
        name = User.normalize_username((username or "").strip().removeprefix("@"))
        user = User.objects.filter(username__iexact=name, is_bot=False).first()
        # By id, because MySQL finds one account under many spellings.
        account = user.pk if user else sha256(name.casefold().encode()).hexdigest()
        network = client_network(request)
        here = f"{account}:{network}"
        # Counted first, so that guesses sent at once cannot slip past. One address runs into its
        # own limit long before the account's, and so cannot lock the owner out.
        throttle("login-address", network, limit=300, seconds=900)
        throttle("login", here, limit=10, seconds=900)
        throttle("login", account, limit=100, seconds=3600)

        if user is None or not user.has_usable_password():
            User().set_password(password or "")  # Takes as long as a wrong password would.
            return None
        if not (user.check_password(password or "") and user.is_active):
            return None
        for subject in (here, account):
            redis().delete(keys.rate("login", subject))
        return user
