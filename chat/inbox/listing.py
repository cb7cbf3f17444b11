"""The inbox: what is unread and meant for one person. It follows from the read marks alone."""

from collections.abc import Callable
from typing import NamedTuple

from typing_extensions import TypedDict

from chat.history import read
from chat.history.read import Place
from chat.history.record import Body, Kind
from chat.history.waiting import Waiting, waiting
from chat.identity.actor import Actor
from chat.messages.present import Message, present_at
from chat.models import Block, Chat, ChatMember
from chat.rooms import access

SHOWN = 200


class Source(TypedDict):
    chat_id: int
    seq: int


class Item(TypedDict):
    kind: str
    chat_id: int
    seq: int
    thread: int | None
    message: Message
    # The first message of its thread, unless that has been pruned.
    root: Message | None
    # What is unread: the message itself, or the reminder of it.
    source: Source


class Inbox(TypedDict):
    items: list[Item]
    more: bool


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
    rows = ChatMember.objects.filter(user=actor.id).values_list("chat_id", "chat__kind", "muted")
    kinds = {chat_id: kind for chat_id, kind, _muted in rows}
    personal = {chat_id for chat_id, kind, _muted in rows if kind != Chat.Kind.CHANNEL}
    muted = {chat_id for chat_id, _kind, is_muted in rows if is_muted} & personal
    blocked = set(Block.objects.filter(blocker=actor.id).values_list("blocked_id", flat=True))

    whole = personal - muted
    unread = waiting(actor.id, {chat_id: chat_id in whole for chat_id in readable}, SHOWN + 1)
    # Everybody follows a personal chat's threads, so muting it silences those too.
    unread = [one for one in unread if one.is_mention or one.chat_id not in muted]
    entries = read.pick_at(Place(one.chat_id, one.seq) for one in unread[:SHOWN])
    found = [
        _classify(one, entry.record.body, kinds.get(one.chat_id))
        for one in unread[:SHOWN]
        if (entry := entries.get(Place(one.chat_id, one.seq)))
        and entry.record.author_id not in blocked
    ]
    entries |= read.pick_at(
        {one.place for one in found if one.place.chat_id in readable} - {*entries}
    )
    return Inbox(items=_items(found, entries), more=len(unread) > SHOWN)


def _classify(unread: Waiting, body: Body, chat_kind: str | None) -> _Found:
    source = Place(unread.chat_id, unread.seq)
    if chat_kind == Chat.Kind.SAVED:
        for kind, pointer in _pointers.items():
            if place := pointer(body):
                return _Found(kind, place, source)
    kind = "mention" if unread.is_mention else "thread" if unread.in_thread else "direct"
    return _Found(kind, source, source)


def _items(found: list[_Found], entries: dict[Place, read.Entry]) -> list[Item]:
    live = {place: one for place, one in entries.items() if one.record.kind != Kind.DELETED}
    roots = {
        place: Place(place.chat_id, root)
        for place, entry in live.items()
        if (root := entry.record.body.thread)
    }
    messages = present_at(read.pick_at(roots.values()) | live)
    return [
        Item(
            kind=kind,
            chat_id=place.chat_id,
            seq=place.seq,
            thread=messages[place]["thread"],
            message=messages[place],
            root=messages.get(roots[place]) if place in roots else None,
            source=Source(chat_id=source.chat_id, seq=source.seq),
        )
        for kind, place, source in found
        if place in live
    ]
