"""Storing records that bring their own times: imports and test data."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from chat.history.indexes import index_members, pack
from chat.history.record import Record
from chat.history.span import span
from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import Argument, Refused, Script

LOAD = Script("chat/history/lua/load.lua", "write")
# Redis serves nobody else while it stores a batch.
BATCH = 1000


class Batch(NamedTuple):
    records: Sequence[Record]
    # Fields for `progress_of`, written in the same step as the records.
    progress: Mapping[str, Argument] = {}


def load_batch(chat_id: int, build: Callable[[int], Batch]) -> int:
    """Appends what `build` makes, and returns the last seq.

    `build` is given the seq that its first record will get, for replies to refer to, and is called
    again if somebody writes in between.
    """
    require_room()
    script_keys = [*keys.chat(chat_id), keys.imported(chat_id)]
    while True:
        end = span(chat_id)
        records, progress = build(end.last_seq + 1)
        stored = with_members(_in_time_order(records, end.last_time))
        fields = (part for pair in progress.items() for part in pair)
        try:
            return int(LOAD(script_keys, [chat_id, end.last_seq, len(records), *stored, *fields]))
        except Refused:
            continue


def progress_of(chat_id: int, prefix: str) -> dict[bytes, bytes]:
    """What earlier batches noted in fields that start so. It lasts as long as the chat."""
    return dict(redis().hscan_iter(keys.imported(chat_id), f"{prefix}*"))


def load(chat_id: int, records: Sequence[Record]) -> None:
    for start in range(0, len(records), BATCH):
        batch = Batch(records[start : start + BATCH])
        load_batch(chat_id, lambda _seq, batch=batch: batch)  # type: ignore[misc]


def _in_time_order(records: Iterable[Record], earliest: int) -> Iterator[Record]:
    # A time in the future would be stamped on every later message, so it is shown but not kept.
    now = now_ms()
    for record in records:
        earliest = max(earliest, min(record.time, now))
        if record.time == earliest:
            yield record
        else:
            body = replace(record.body, original_time=record.sent_at)
            yield replace(record, time=earliest, body=body)


def with_members(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield record.encode()
        yield pack(index_members(record.kind, record.body))
