"""Turns events into the JSON that sockets carry: once in each process, however many listen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from chat.history import read, threads
from chat.history.record import Record
from chat.messages.present import present, present_summary
from chat.storage import events
from chat.storage.events import Event


def encode(event: object) -> str:
    return msgspec.json.encode(event).decode()


def with_json(batch: Sequence[Event]) -> list[tuple[Event, str]]:
    by_chat = defaultdict(list)
    for event in batch:
        if event.kind in {events.NEW, events.CHANGED}:
            by_chat[event.target_id].append(event)
    contents = {chat_id: _contents(chat_id, written) for chat_id, written in by_chat.items()}
    return [(event, _json(event, contents)) for event in batch]


def _contents(chat_id: int, written: Sequence[Event]) -> Iterator[dict[str, object]]:
    """Each event's message. A reply in a thread also brings what its root now says of it."""
    changed = {event.seq for event in written if event.kind == events.CHANGED}
    stored = read.pick(chat_id, changed) if changed else {}
    replies = {seq: entry.replies for seq, entry in stored.items()}
    entries = [
        read.Entry(event.seq, Record.decode(event.payload), replies.get(event.seq, read.NO_REPLIES))
        for event in written
    ]
    roots = list({root for entry in entries if (root := entry.record.body.thread)})
    summaries = threads.summaries(chat_id, roots)
    for message in present(chat_id, entries):
        if message["thread"]:
            summary = summaries[message["thread"]]
            yield {"message": message, "thread_summary": summary and present_summary(summary)}
        else:
            yield {"message": message}


def _json(event: Event, contents: dict[int, Iterator[dict[str, object]]]) -> str:
    chat_id = event.target_id
    at = {"chat_id": chat_id, "revision": event.revision}
    match event.kind:
        case events.NEW:
            content, client_id = next(contents[chat_id]), event.client_id or None
            return encode({"type": "message", **at, "client_id": client_id, **content})
        case events.CHANGED:
            return encode({"type": "message_changed", **at, **next(contents[chat_id])})
        case events.TRIMMED:
            return encode({"type": "trimmed", **at, "first_seq": event.seq})
        case events.REREAD:
            return encode({"type": "resync", **at})
        case events.JOINED:
            return encode({"type": "joined", "chat_id": chat_id})
        case events.LEFT:
            return encode({"type": "left", "chat_id": chat_id})
    return event.payload.decode()
