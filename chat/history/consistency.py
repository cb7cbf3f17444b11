"""Whether a history agrees with its own bookkeeping and indexes. No call to Redis is long."""

import struct
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import msgspec
from redis import ResponseError

from chat.history.damage import is_damaged
from chat.history.index_faults import IndexFault, Member, index_faults, members_of, mend
from chat.history.record import Record, UnknownFormat
from chat.history.span import span
from chat.history.stored import moved_records, stored_records
from chat.storage import keys
from chat.storage.scripts import Refused, Script

BOOKKEEPING = Script("chat/history/lua/bookkeeping.lua", "read")
ACCEPT_LIST = Script("chat/history/lua/accept_list.lua", "write_when_full")
BATCH = 250
UNREADABLE = (UnknownFormat, KeyError, ValueError, struct.error, msgspec.DecodeError)


class Bookkeeping(NamedTuple):
    first: int
    last: int
    # Records that were written and are not in the list; below 0 if the list has too many.
    missing: int
    noted_time: int
    last_time: int
    furthest_read: int
    # The highest seq in the hash of kept records.
    last_moved: int


def first_fault(chat_id: int) -> str | None:
    try:
        return next(_bookkeeping_faults(chat_id), None) or next(_record_faults(chat_id), None)
    except (ResponseError, *UNREADABLE) as error:
        return "a key has the wrong type" if is_damaged(chat_id) else f"it cannot be read ({error})"


def accept_list(chat_id: int) -> None:
    """Takes the records as they are, and makes the bookkeeping and the indexes follow them."""
    mend(chat_id, _compare(chat_id)[1])
    ACCEPT_LIST(keys.chat(chat_id), [chat_id])


def _bookkeeping_faults(chat_id: int) -> Iterator[str]:
    noted = Bookkeeping(*BOOKKEEPING(keys.chat(chat_id), [chat_id]))
    if noted.missing:
        yield f"it ends at message {noted.last}, but {noted.last + noted.missing} was written last"
    if noted.noted_time != noted.last_time:
        yield "its last message is not the one that was written last"
    if noted.furthest_read > noted.last:
        yield f"it ends at message {noted.last}, but somebody has read {noted.furthest_read}"
    if noted.last_moved >= noted.first:
        yield f"kept message {noted.last_moved} is stored twice"


def _record_faults(chat_id: int) -> Iterator[str]:
    out_of_order, faults = _compare(chat_id)
    for member, _, due_score in faults:
        verb = "wrongly lists" if due_score is None else "lacks"
        yield f"the index `{member.index_name}` {verb} message {member.seq}"
    if out_of_order:
        yield f"message {out_of_order} is older than the one before it"


def _compare(chat_id: int) -> tuple[int | None, Iterator[IndexFault]]:
    """The first seq that is out of time order, and the faults of the indexes."""
    ends = span(chat_id)
    seqs = range(ends.first_stored, ends.last_seq + 1)
    moved = [one for one in moved_records(chat_id).items() if one[0] < seqs.start]
    due: dict[Member, int] = {}
    out_of_order, time = None, None
    for seq, record in chain(moved, _records(chat_id, seqs)):
        due.update(members_of(seq, record))
        if time is not None and record.time < time:
            out_of_order = out_of_order or seq
        time = record.time
    return out_of_order, index_faults(chat_id, due, seqs)


def _records(chat_id: int, seqs: range) -> Iterator[tuple[int, Record]]:
    start = seqs.start
    while start < seqs.stop:
        end = min(start + BATCH, seqs.stop)
        try:
            batch = stored_records(chat_id, range(start, end))
        except Refused:  # pruned meanwhile
            start = span(chat_id).first_stored
        else:
            yield from enumerate(batch, start)
            start = end
