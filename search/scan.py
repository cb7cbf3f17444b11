"""Reads whole chats, newest first, where the index cannot narrow them down."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from chat.history import read
from chat.history.record import Record
from chat.history.span import spans
from search.criteria import Criteria

FIRST_BATCH, LARGEST_BATCH = 100, 2000


class Position(NamedTuple):
    """Orders the records of all chats: by time, then chat, then seq."""

    time: int
    chat_id: int
    seq: int


class Step(NamedTuple):
    position: Position
    # None marks how far the search has looked.
    hit: read.Entry | None = None
    # In records scanned.
    work: int = 0


def scans(chat_ids: Collection[int], criteria: Criteria, after: Position) -> list[Iterator[Step]]:
    """For each chat, the steps that come after this position."""
    since = {chat_id: after.time + (chat_id < after.chat_id) for chat_id in chat_ids}
    found = []
    for chat_id, span in (spans(since) if since else {}).items():
        if isinstance(span, Exception):
            raise span
        before = after.seq if chat_id == after.chat_id else span.first_since
        found.append(_scan(chat_id, before, criteria))
    return found


def _scan(chat_id: int, before: int, criteria: Criteria) -> Iterator[Step]:
    limit = FIRST_BATCH
    while True:
        seqs, stored = read.stored_before(chat_id, before, limit)
        if not stored:
            return
        for seq, one in zip(reversed(seqs), stored[::-1], strict=True):
            if criteria.accepts(record := Record.decode(one)):
                yield Step(Position(record.time, chat_id, seq), read.Entry(seq, record))
        yield Step(Position(record.time, chat_id, seqs[0]), work=len(stored))
        before, limit = seqs[0], read.next_limit(stored, min(limit * 4, LARGEST_BATCH))
