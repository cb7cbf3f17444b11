"""Turns events into the JSON that sockets carry: once in each process, however many listen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from chat.history import read
from chat.history.record import Record
from chat.messages.present import Message, present
from chat.storage import events
from chat.storage.events import Event


def encode(event: object) -> str:
    return msgspec.json.encode(event).decode()


def with_json(batch: Sequence[Event]) -> list[tuple[Event, str]]:
    by_chat = defaultdict(list)
    for event in batch:
        if event.kind in {events.NEW, events.CHANGED}:
            by_chat[event.target_id].append(event)
    messages = {chat_id: _messages(chat_id, written) for chat_id, written in by_chat.items()}
    return [(event, _json(event, messages)) for event in batch]


def _messages(chat_id: int, written: Sequence[Event]) -> Iterator[Message]:
    changed = {event.seq for event in written if event.kind == events.CHANGED}
    stored = read.pick(chat_id, changed) if changed else {}
    replies = {seq: entry.reply_count for seq, entry in stored.items()}
    entries = [
        read.Entry(event.seq, Record.decode(event.payload), replies.get(event.seq, 0))
        for event in written
    ]
    return iter(present(chat_id, entries))


def _json(event: Event, messages: dict[int, Iterator[Message]]) -> str:
    chat_id = event.target_id
    at = {"chat_id": chat_id, "revision": event.revision}
    match event.kind:
        case events.NEW:
            message, client_id = next(messages[chat_id]), event.client_id or None
            return encode({"type": "message", **at, "client_id": client_id, "message": message})
        case events.CHANGED:
            return encode({"type": "message_changed", **at, "message": next(messages[chat_id])})
        case events.TRIMMED:
            return encode({"type": "trimmed", **at, "first_seq": event.seq})
        case events.REREAD:
            return encode({"type": "resync", **at})
        case events.JOINED:
            return encode({"type": "joined", "chat_id": chat_id})
        case events.LEFT:
            return encode({"type": "left", "chat_id": chat_id})
    return event.payload.decode()
