"""What works only for as long as somebody is on the site, or in a chat."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from chat.models import User


class Dependent(NamedTuple):
    description: str
    # Passes it on to this person.
    hand_over: Callable[[User], object] | None = None
    # Whoever takes it must be in this chat: handing over lets nobody in.
    chat_id: int | None = None
    # Removes it, when its owner is offboarded and nobody takes it.
    end: Callable[[], object] | None = None
    # Further lines for the offboarding page, with no message's text in them.
    details: Sequence[str] = ()


# Given a person, and the chat that they leave: None for the whole site.
Finder = Callable[[User, int | None], Iterable[Dependent]]

_finders: list[Finder] = []


def finder(find: Finder) -> Finder:
    """Decorator, for each feature that has something that depends on a person."""
    _finders.append(find)
    return find


def of(user: User, chat_id: int | None = None) -> list[Dependent]:
    """What can be handed over comes first."""
    found = [dependent for find in _finders for dependent in find(user, chat_id)]
    return sorted(found, key=lambda one: (one.hand_over is None, one.description))
