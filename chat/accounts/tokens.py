"""A person's API tokens, and the bots that they own."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from chat.accounts import erasure, signup
from chat.errors import Forbidden, Invalid, NotFound
from chat.identity import credentials
from chat.identity.actor import Actor
from chat.identity.visibility import refuse_guest
from chat.models import ApiToken, User
from chat.storage.limits import throttle

MAX_TOKENS = 100
MAX_BOTS = 20
MAX_DAYS = 3660


def owned(actor: Actor) -> QuerySet[ApiToken]:
    """The actor's own, and their bots'."""
    found = ApiToken.objects.filter(Q(user=actor.id) | Q(user__bot_owner=actor.id))
    return found.select_related("user").order_by("-pk")


@transaction.atomic
def create(
    actor: Actor,
    name: str,
    bot: str = "",
    *,
    read_only: bool = False,
    lifetime: timedelta | None = None,
) -> tuple[ApiToken, str]:
    """Returns the row, and the token itself, which cannot be had again."""
    person = _lock_person(actor)
    if owned(actor).count() >= MAX_TOKENS:
        raise Invalid(_("You have %(limit)d tokens. Revoke one first.") % {"limit": MAX_TOKENS})
    holder, name = own_bot(actor, bot) if bot else person, " ".join(name.split())
    ApiToken(user=holder, name=name).clean_fields(exclude=["digest"])
    expires_at = timezone.now() + lifetime if lifetime else None
    secret = credentials.issue_token(holder, name, read_only=read_only, expires_at=expires_at)
    return holder.tokens.latest("pk"), secret


def revoke(actor: Actor, token_id: int) -> None:
    token = owned(actor).filter(pk=token_id).first()
    if token is None:
        raise NotFound(_("You have no such token."))
    token.delete()


def bots_of(actor: Actor) -> QuerySet[User]:
    return User.objects.filter(bot_owner=actor.id).order_by("username")


@transaction.atomic
def create_bot(actor: Actor, username: str, display_name: str = "") -> User:
    refuse_guest(actor)
    owner = _lock_person(actor)
    throttle("new-bot", actor.id, limit=50, seconds=3600)
    if owner.bots.count() >= MAX_BOTS:
        raise Invalid(_("You have %(limit)d bots. Delete one first.") % {"limit": MAX_BOTS})
    name = " ".join(display_name.split())
    bot = signup.new_user(username, display_name=name, is_bot=True, bot_owner=owner)
    signup.save_new(bot)
    return bot


def delete_bot(actor: Actor, username: str) -> None:
    erasure.erase(own_bot(actor, username).pk)


def _lock_person(actor: Actor) -> User:
    user = User.objects.select_for_update().get(pk=actor.id)
    if user.is_bot:
        raise Forbidden(_("A bot cannot make tokens or other bots."))
    return user


def own_bot(actor: Actor, username: str) -> User:
    bot = bots_of(actor).filter(username__iexact=username.strip().removeprefix("@")).first()
    if bot is None:
        raise NotFound(_("You have no bot called “%(name)s”.") % {"name": username})
    return bot
