"""What the composer offers for a word that begins with `@`, `#` or `:`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal

from django.db.models import Case, Q, When
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.identity.actor import Actor
from chat.identity.people import Person, person_of
from chat.messages import references, shortcodes
from chat.models import Chat, MentionGroup, User
from chat.models.validators import EVERYONE, PRESENT
from chat.rooms import access

MOST = 7

Kind = Literal["person", "group", "channel", "emoji", "command"]


class Completion(TypedDict):
    kind: Kind
    # What takes the place of the typed word.
    text: str
    label: str
    person: Person | None


# Is given the chat and what follows the sign.
Source = Callable[[int, str], Iterable[Completion]]
_sources: dict[str, Source] = {}


def register(sign: str, source: Source) -> None:
    """Lets an app above `chat` complete the words that begin with another sign."""
    _sources[sign] = source


def complete(actor: Actor, chat_id: int, typed: str) -> list[Completion]:
    chat = access.membership(actor, chat_id).chat
    start = typed[1:].casefold()
    match typed[:1]:
        case "@":
            found = [*_people(actor, chat, start), *islice(_groups(chat, start), MOST)]
            return sorted(found, key=lambda one: one["text"].casefold() != typed.casefold())
        case "#":
            channels = references.linkable_channels(actor)
            return [
                _plain("channel", f"#{name}", channels[name][1]) for name in _best(channels, start)
            ]
        case ":":
            emoji = shortcodes.names()
            labels = {emoji[name]: name for name in reversed(_best(emoji, start))}
            return [_plain("emoji", one, f":{labels[one]}:") for one in reversed(labels)]
        case sign if sign in _sources:
            return list(islice(_sources[sign](chat_id, start), 3 * MOST))
    return []


def _people(actor: Actor, chat: Chat, start: str) -> list[Completion]:
    matching = (
        Q(username__istartswith=start)
        | Q(display_name__istartswith=start)
        | Q(display_name__icontains=f" {start}")
    )
    members = User.objects.filter(matching, memberships__chat=chat, is_active=True)
    exact_first = Case(When(username__iexact=start, then=0), default=1)
    return [
        Completion(kind="person", text=f"@{user.username}", label=user.name, person=person_of(user))
        for user in members.exclude(pk=actor.id).order_by(exact_first, "username")[:MOST]
    ]


def _groups(chat: Chat, start: str) -> Iterator[Completion]:
    if chat.has_fixed_members:
        return
    built_in = {EVERYONE: _("Everyone in this chat"), PRESENT: _("Everyone here who is online")}
    for name, label in built_in.items():
        if name.startswith(start):
            yield _plain("group", f"@{name}", label)
    groups = MentionGroup.objects.filter(name__istartswith=start, members__memberships__chat=chat)
    for name in groups.distinct().order_by("name").values_list("name", flat=True)[:MOST]:
        yield _plain("group", f"@{name}", _("A group of people"))


def _best(names: Iterable[str], typed: str) -> list[str]:
    """Those that begin so come first, and the shorter before the longer."""
    matching = (name for name in names if name and typed in name)
    return sorted(matching, key=lambda name: (not name.startswith(typed), len(name), name))[:MOST]


def _plain(kind: Kind, text: str, label: str) -> Completion:
    return Completion(kind=kind, text=text, label=label, person=None)
