"""The inbox: what is unread and meant for one person. It follows from the read marks alone."""

from collections.abc import Callable
from typing import NamedTuple

from typing_extensions import TypedDict

from chat.history import read
from chat.history.read import Entry, Place
from chat.history.record import Body, Kind
from chat.history.waiting import Waiting, waiting
from chat.identity.actor import Actor
from chat.messages.expiry import first_expiry
from chat.messages.present import Message, present_at
from chat.models import Block, Chat, ChatMember
from chat.rooms import access
from chat.unread.actions import mark_seen

SHOWN = 200


class InboxSource(TypedDict):
    chat_id: int
    seq: int


class InboxItem(TypedDict):
    kind: str
    chat_id: int
    seq: int
    thread: int | None
    message: Message
    # The first message of its thread, unless that has been pruned.
    root: Message | None
    # What is unread: the message itself, or the reminder of it.
    source: InboxSource


class Inbox(TypedDict):
    items: list[InboxItem]
    more: bool
    expires_at: str | None


class _Found(NamedTuple):
    kind: str
    place: Place
    source: Place


Pointer = Callable[[Body], Place | None]
_pointers: dict[str, Pointer] = {}


def register(kind: str, pointer: Pointer) -> None:
    """An unread message in one's saved chat stands for the message that `pointer` finds in it."""
    _pointers[kind] = pointer


def inbox(actor: Actor) -> Inbox:
    """Newest first."""
    readable = access.readable_chat_ids(actor.id)
    members = ChatMember.objects.filter(user=actor.id, chat__in=readable)
    rows = members.values_list("chat_id", "chat__kind", "muted")
    kinds = {chat_id: kind for chat_id, kind, _muted in rows}
    unread = _unread(actor, kinds, muted={chat_id for chat_id, _kind, muted in rows if muted})
    blocked = set(Block.objects.filter(blocker=actor.id).values_list("blocked_id", flat=True))

    entries = read.pick_at(Place(one.chat_id, one.seq) for one in unread[:SHOWN])
    found = [
        _classify(one, entry.record.body, kinds[one.chat_id])
        for one in unread[:SHOWN]
        if (entry := entries.get(Place(one.chat_id, one.seq)))
        and entry.record.author_id not in blocked
    ]
    entries |= read.pick_at({one.place for one in found if one.place.chat_id in kinds} - {*entries})
    left = {place: one for place, one in entries.items() if one.record.kind != Kind.DELETED}
    # A reminder of a message that has gone would count as unread, with nothing to show for it.
    mark_seen(actor, [one.source for one in found if one.place not in left])

    roots = read.pick_at(filter(None, (_root(place, entry) for place, entry in left.items())))
    messages = present_at(roots | left)
    items = [_item(one, left[one.place], messages) for one in found if one.place in left]
    return Inbox(items=items, more=len(unread) > SHOWN, expires_at=first_expiry(roots | left))


def _unread(actor: Actor, kinds: dict[int, str], muted: set[int]) -> list[Waiting]:
    personal = {chat_id for chat_id, kind in kinds.items() if kind != Chat.Kind.CHANNEL}
    whole, silenced = personal - muted, personal & muted
    unread = waiting(actor.id, {chat_id: chat_id in whole for chat_id in kinds}, SHOWN + 1)
    # Everybody follows a personal chat's threads, so muting it silences those too.
    return [one for one in unread if one.is_mention or one.chat_id not in silenced]


def _classify(unread: Waiting, body: Body, chat_kind: str) -> _Found:
    source = Place(unread.chat_id, unread.seq)
    if chat_kind == Chat.Kind.SAVED:
        for kind, pointer in _pointers.items():
            if place := pointer(body):
                return _Found(kind, place, source)
    kind = "mention" if unread.is_mention else "thread" if unread.in_thread else "direct"
    return _Found(kind, source, source)


def _root(place: Place, entry: Entry) -> Place | None:
    return Place(place.chat_id, root) if (root := entry.record.body.thread) else None


def _item(found: _Found, entry: Entry, messages: dict[Place, Message]) -> InboxItem:
    kind, place, source = found
    root = _root(place, entry)
    return InboxItem(
        kind=kind,
        chat_id=place.chat_id,
        seq=place.seq,
        thread=entry.record.body.thread,
        message=messages[place],
        root=messages.get(root) if root else None,
        source=InboxSource(chat_id=source.chat_id, seq=source.seq),
    )
