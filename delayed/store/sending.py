"""From the schedule into history, a batch at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw
from msgspec.msgpack import encode

from chat.history.marks import marks_of, pack
from chat.history.record import Kind, encode_body
from chat.storage import keys
from chat.storage.scripts import Script
from delayed.store.entry import Entry
from delayed.store.keys import Shelf
from delayed.store.packing import binary
from delayed.store.receipts import Outcome

DUE = Script("delayed/store/lua/due.lua", "read")
DELIVER = Script("delayed/store/lua/deliver.lua", "write_when_full")
# Keeps one script to about ten milliseconds.
BATCH = 1000
MAP_OF_ONE = 0x81


class Due(NamedTuple):
    now_ms: int
    microseconds_to_next: int
    ids: list[bytes]
    stored: list[bytes | None]


class Sent(NamedTuple):
    total: int
    denied: list[Entry]
    in_damaged_chats: list[Entry]


class Extra(NamedTuple):
    marks: Raw
    without_author: bool
    file_ids: list[str]
    next_occurrence: tuple[Raw, str, int] | None


class Parcel(NamedTuple):
    """One chat's entries, in columns: in Lua a table for each entry would be most of the cost."""

    chat_id: int
    ids: list[str]
    versions: list[int]
    authors: list[int]
    dues: list[int]
    bodies: list[Raw]
    # By place, from 1. Only for entries that are more than a text sent once.
    extras: dict[int, Extra]


def read_due(shelf: Shelf, passing_over: int = 0) -> Due:
    return Due(*DUE([shelf.schedule, shelf.entries], [passing_over, BATCH]))


def send(shelf: Shelf, entries: Sequence[Entry], now_ms: int, outcome: Outcome = "sent") -> Sent:
    by_chat = defaultdict(list)
    for entry in entries:
        by_chat[entry.chat_id].append(entry)
    results = DELIVER(
        [*shelf, *(key for chat_id in by_chat for key in keys.chat(chat_id))],
        [outcome, encode([_parcel(own, now_ms) for own in by_chat.values()])],
    )
    total, denied, in_damaged_chats = 0, [], []
    for own, result in zip(by_chat.values(), results, strict=True):
        if isinstance(result, int):
            total += result
        elif isinstance(result, list):
            denied += [entry for entry in own if entry.author_id in result]
        else:
            in_damaged_chats += own
    return Sent(total, denied, in_damaged_chats)


def _parcel(entries: list[Entry], now_ms: int) -> Parcel:
    bodies = [encode_body(entry.body) for entry in entries]
    return Parcel(
        chat_id=entries[0].chat_id,
        ids=[entry.id for entry in entries],
        versions=[entry.version for entry in entries],
        authors=[entry.author_id for entry in entries],
        dues=[entry.due_ms for entry in entries],
        bodies=list(map(binary, bodies)),
        extras={
            place: _extra(entry, now_ms)
            for place, (entry, body) in enumerate(zip(entries, bodies, strict=True), 1)
            if entry.series or entry.without_author or body[0] != MAP_OF_ONE or not entry.body.text
        },
    )


def _extra(entry: Entry, now_ms: int) -> Extra:
    later = entry.next_after(now_ms)
    return Extra(
        marks=binary(pack(marks_of(Kind.TEXT, entry.body))),
        without_author=entry.without_author,
        file_ids=entry.file_ids,
        next_occurrence=(binary(later.encode()), later.status, later.due_ms) if later else None,
    )
