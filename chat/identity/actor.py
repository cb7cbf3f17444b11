from typing import NamedTuple, Self

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from chat.errors import Forbidden, Unauthenticated
from chat.models import User


class Actor(NamedTuple):
    """Who is asking. It comes from Redis, so that sending and reading need no SQL."""

    id: int
    is_staff: bool = False
    is_guest: bool = False

    @classmethod
    def of(cls, user: AbstractBaseUser | AnonymousUser) -> Self:
        if not isinstance(user, User):
            raise not_logged_in()
        return cls(user.pk, user.is_staff, user.is_guest)


def not_logged_in() -> Unauthenticated:
    return Unauthenticated(_("Log in, or send a valid API token."))


def require_administrator(actor: Actor) -> None:
    if not actor.is_staff:
        raise Forbidden(_("Only an administrator of the site can do this."))
