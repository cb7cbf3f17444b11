"""Search reads the lists themselves, newest first, so what is pruned or deleted is never found."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from chat.history import read
from chat.history.record import HEADER, Record
from chat.search.terms import Terms

FIRST_BATCH, LARGEST_BATCH = 100, 2000


class Position(NamedTuple):
    """Orders the records of all chats: by time, then chat, then seq."""

    time: int
    chat_id: int
    seq: int


class Step(NamedTuple):
    position: Position
    # None marks how far a chat has been looked through.
    hit: read.Entry | None = None
    records_read: int = 0


def newest_first(
    before_by_chat: Iterable[tuple[int, int]], terms: Terms, accept: Callable[[Record], bool]
) -> Iterator[Step]:
    scans = (_scan(chat_id, before, terms, accept) for chat_id, before in before_by_chat)
    return heapq.merge(*scans, key=lambda step: step.position, reverse=True)


def _scan(
    chat_id: int, before: int, terms: Terms, accept: Callable[[Record], bool]
) -> Iterator[Step]:
    limit = FIRST_BATCH
    while True:
        start, stored = read.stored_before(chat_id, before, limit)
        if not stored:
            return
        if terms.may_be_in(b"".join(stored)):
            for index in reversed(range(len(stored))):
                if terms.may_be_in(stored[index]) and accept(
                    record := Record.decode(stored[index])
                ):
                    seq = start + index
                    yield Step(Position(record.time, chat_id, seq), read.Entry(seq, record))
        oldest_time = HEADER.unpack_from(stored[0])[2]
        yield Step(Position(oldest_time, chat_id, start), records_read=len(stored))
        before, limit = start, min(limit * 4, LARGEST_BATCH)
