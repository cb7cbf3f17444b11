"""The way in from the server's shell, for when the provider is down or set up wrongly."""

import secrets
from hashlib import sha256

from django.core.cache import cache
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.errors import Invalid, NotFound
from chat.identity import audit
from chat.models import User

MINUTES = 15


def path_for(user: User) -> str:
    if user.is_bot:
        raise Invalid(_("A bot cannot log in."))
    secret = secrets.token_urlsafe(32)
    cache.set(_key(secret), user.pk, MINUTES * 60)
    audit.record(None, audit.Kind.FACTOR, gettext_noop("Made a link that logs in"), user)
    return reverse("login-link", args=[secret])


def user_of(secret: str) -> User:
    if user := User.objects.filter(pk=cache.get(_key(secret), 0)).first():
        return user
    raise _spent()


def use(secret: str) -> User:
    user = user_of(secret)
    if not cache.delete(_key(secret)):
        raise _spent()
    return user


def _key(secret: str) -> str:
    return f"login-link:{sha256(secret.encode()).hexdigest()}"


def _spent() -> NotFound:
    return NotFound(_("This link has been used, or has expired. Ask for a new one."))
