"""Storing records that bring their own times: imports, test data and archives."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from chat.history.indexes import index_members, pack
from chat.history.record import Record
from chat.history.span import span
from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.clock import now_ms
from chat.storage.scripts import Argument, Refused, Script

LOAD = Script("chat/history/lua/load.lua", "write")
PUT_BACK = Script("chat/history/lua/put_back.lua", "write")
# Redis serves nobody else while it stores a batch.
BATCH = 1000


class Batch(NamedTuple):
    records: Sequence[Record]
    # Fields for the hash at `progress_key`, written in the same step as the records.
    progress: Mapping[str, Argument] = {}


def load_batch(chat_id: int, build: Callable[[int], Batch], progress_key: str = "") -> int:
    """Appends what `build` makes, and returns the last seq.

    `build` is given the seq that its first record will get, for replies to refer to, and is called
    again if somebody writes in between. `progress_key` has to be in the chat's shard.
    """
    require_room()
    script_keys = [*keys.chat(chat_id), *([progress_key] if progress_key else [])]
    while True:
        end = span(chat_id)
        records, progress = build(end.last_seq + 1)
        stored = _with_members(_in_time_order(records, end.last_time))
        fields = (part for pair in progress.items() for part in pair)
        try:
            return int(LOAD(script_keys, [chat_id, end.last_seq, len(records), *stored, *fields]))
        except Refused:
            continue


def load(chat_id: int, records: Sequence[Record]) -> None:
    for start in range(0, len(records), BATCH):
        batch = Batch(records[start : start + BATCH])
        load_batch(chat_id, lambda _seq, batch=batch: batch)  # type: ignore[misc]


def put_back(chat_id: int, first_seq: int, records: Sequence[Record]) -> None:
    """Restores one batch of trimmed records; `Refused` unless they adjoin the chat's first."""
    require_room()
    PUT_BACK(keys.chat(chat_id), [chat_id, first_seq + len(records), *_with_members(records)])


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


def _with_members(records: Iterable[Record]) -> Iterator[bytes]:
    for record in records:
        yield record.encode()
        yield pack(index_members(record.kind, record.body))
