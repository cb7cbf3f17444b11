"""From the schedule into history, a batch at a time."""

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


class Due(NamedTuple):
    now_ms: int
    microseconds_to_next: int
    ids: list[bytes]
    stored: list[bytes | None]


class Sent(NamedTuple):
    total: int
    denied: list[Entry]
    in_damaged_chats: list[Entry]


def read_due(shelf: Shelf, passing_over: int = 0) -> Due:
    return Due(*DUE([shelf.schedule, shelf.entries], [passing_over, BATCH]))


def send(shelf: Shelf, entries: Sequence[Entry], now_ms: int, outcome: Outcome = "sent") -> Sent:
    places: dict[int, int] = {}
    rows = [
        (
            places.setdefault(entry.chat_id, len(places) + 1),
            binary(entry.stamp),
            str(entry.author_id),
            entry.due_ms,
            binary(encode_body(entry.body)),
            binary(pack(marks_of(Kind.TEXT, entry.body))),
            entry.is_reminder,
            _next_occurrence(entry, now_ms) if entry.series else None,
        )
        for entry in entries
    ]
    total, denied, broken = DELIVER(
        [*shelf, *(key for chat_id in places for key in keys.chat(chat_id))],
        [outcome, encode((list(places), [entry.id for entry in entries], rows))],
    )
    return Sent(total, [entries[i] for i in denied], [entries[i] for i in broken])


def _next_occurrence(entry: Entry, now_ms: int) -> tuple[Raw, str, int] | None:
    following = entry.next_after(now_ms)
    return (binary(following.encode()), following.status, following.due_ms) if following else None
