"""From the schedule into history, a batch at a time."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Raw
from msgspec.msgpack import encode

from chat.history.indexes import index_members, pack
from chat.history.record import Kind, encode_body
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Argument, Script
from delayed.store.entry import Entry
from delayed.store.keys import Shelf
from delayed.store.packing import binary
from delayed.store.receipts import Outcome

DUE = Script("delayed/store/lua/due.lua", "read")
DELIVER = Script("delayed/store/lua/deliver.lua", "write_when_full")
# Keeps one script to about fifteen milliseconds.
BATCH = 2000
MAP_OF_ONE = 0x81


class Due(NamedTuple):
    # They are all due by this time: now, or a moment ahead.
    by_ms: int
    # When the shard's first entry is due, by `time.monotonic`.
    first_at: float
    ids: list[bytes]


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


def read_due(shelf: Shelf, passing_over: int = 0, ahead_ms: int = 0, batches: int = 1) -> Due:
    """The earliest of the entries that are due, or else the next ones, if within `ahead_ms`."""
    asked_at = time.monotonic()
    now_us, first_score = DUE([shelf.schedule], [passing_over])
    # Redis read its clock about half way. If this errs early, the script that delivers refuses.
    read_at = (asked_at + time.monotonic()) / 2
    now_ms, first_ms = now_us // 1000, float(first_score or "inf")
    first_at = read_at + (first_ms - now_us / 1000) / 1000
    if first_ms > now_ms + ahead_ms:
        return Due(now_ms, first_at, [])
    by_ms = math.ceil(max(now_ms, first_ms))
    # Not in the script: passing ids and entries through Lua would be a quarter of Redis's work.
    window = ("-inf", by_ms, "LIMIT", passing_over, batches * BATCH)
    return Due(by_ms, first_at, redis().execute_command("ZRANGEBYSCORE", shelf.schedule, *window))


def read_stored(shelf: Shelf, ids: Sequence[bytes]) -> list[tuple[bytes, bytes | None]]:
    """An entry can have changed or gone since its id was read: see `is_still_due`."""
    return list(zip(ids, redis().execute_command("HMGET", shelf.entries, *ids), strict=True))


def is_still_due(shelf: Shelf, entry: Entry, by_ms: int) -> bool:
    if entry.due_ms <= by_ms and not entry.paused and not entry.failure:
        return True
    # The schedule has the last word, or an entry at odds with it would be read for ever.
    score = redis().zscore(shelf.schedule, entry.id)
    return score is not None and score <= by_ms


class Shipment:
    """Entries that are packed, so that one call is all that is left to do when they are due."""

    def __init__(
        self, shelf: Shelf, entries: Sequence[Entry], at_ms: int, outcome: Outcome = "sent"
    ) -> None:
        by_chat = defaultdict(list)
        for entry in entries:
            by_chat[entry.chat_id].append(entry)
        self._entries = list(by_chat.values())
        self._keys = [*shelf, *(key for chat_id in by_chat for key in keys.chat(chat_id))]
        parcels = encode([_parcel(own, at_ms) for own in self._entries])
        self._args: list[Argument] = [outcome, at_ms if outcome == "sent" else 0, parcels]

    def send(self) -> Sent:
        """Sends nothing before its time, unless by hand."""
        total, denied, in_damaged_chats = 0, [], []
        for own, result in zip(self._entries, DELIVER(self._keys, self._args), strict=True):
            if isinstance(result, int):
                total += result
            elif isinstance(result, list):
                denied += [entry for entry in own if entry.author_id in result]
            else:
                in_damaged_chats += own
        return Sent(total, denied, in_damaged_chats)


def send(shelf: Shelf, entries: Sequence[Entry], now_ms: int, outcome: Outcome = "sent") -> Sent:
    return Shipment(shelf, entries, now_ms, outcome).send()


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
        marks=binary(pack(index_members(Kind.TEXT, entry.body))),
        without_author=entry.without_author,
        file_ids=entry.file_ids,
        next_occurrence=(binary(later.encode()), later.status, later.due_ms) if later else None,
    )
