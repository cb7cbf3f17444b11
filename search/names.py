"""The people and chats that `from:` and `in:` name."""

from django.db.models import Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from chat.errors import NotFound
from chat.identity.actor import Actor
from chat.identity.visibility import people_for
from chat.messages.references import channel_name
from chat.models import User
from chat.rooms import listing
from search.text import normal

ME = {"me", "я", "меня"}
MOST_OFFERED = 8


def people_called(actor: Actor, typed: str) -> list[User]:
    """Those whom it fits best: by username, else by whole name, else by a word's start."""
    name = typed.removeprefix("@")
    users = people_for(actor).filter(is_erased=False).order_by("username")
    begins = Q(display_name__istartswith=name) | Q(display_name__icontains=f" {name}")
    fits = [Q(username__iexact=name), Q(display_name__iexact=name), begins]
    if name.casefold() in ME:
        fits.insert(typed.startswith("@"), Q(pk=actor.id))
    return next(filter(None, (list(users.filter(fit)[:MOST_OFFERED]) for fit in fits)), [])


def is_a_whole_name(actor: Actor, typed: str) -> bool:
    return people_for(actor).filter(display_name__iexact=typed, is_erased=False).exists()


class OwnChats:
    """By the names that their member sees. They are listed once, if a query names any."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    @cached_property
    def _names(self) -> dict[int, set[str]]:
        return {chat["id"]: _names_of(chat) for chat in listing.chats_of(self._actor)}

    def called(self, typed: str) -> set[int]:
        name = normal(typed.lstrip("#@"))
        return {chat_id for chat_id, names in self._names.items() if name in names}

    def required(self, typed: str) -> set[int]:
        if named := self.called(typed):
            return named
        raise NotFound(_("You are in no chat called “%(name)s”.") % {"name": typed})


def nobody_called(name: str) -> NotFound:
    return NotFound(_("Nobody here is called “%(name)s”.") % {"name": name}, code="unknown_user")


def _names_of(chat: listing.ChatSummary) -> set[str]:
    title = normal(chat["title"].lstrip("#@"))
    # What follows the `@` or the `#` in a message.
    short = chat["peer"]["username"] if chat["peer"] else channel_name(chat["title"])
    return {title, normal(short) or title}
