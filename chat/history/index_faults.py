"""Compares a chat's indexes with what its records put there when they are written."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chat.history.indexes import index_members
from chat.history.record import Kind, Record
from chat.history.span import span
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

READ_MEMBER = Script("chat/history/lua/index_member.lua", "read")
MEND = Script("chat/history/lua/mend_index.lua", "write_when_full")
INDEXES = ["pins", "kept", "mentions", "files", "replies", "quiet", "threads", "outside_main"]


class Member(NamedTuple):
    seq: int
    index_name: str
    # As it is in the sorted set. Empty for `outside_main`, which holds runs of seqs.
    stored: bytes = b""


class IndexFault(NamedTuple):
    member: Member
    record: bytes
    # None where the member should not be there.
    due_score: int | None


def members_of(seq: int, record: Record) -> Iterator[tuple[Member, int]]:
    """With their scores, in the shapes that includes/indexes.lua gives them."""
    for name, label, target in index_members(record.kind, record.body):
        if name == "threads":
            reply = target.to_bytes(6) + label.encode() + seq.to_bytes(6)
            yield Member(seq, name, reply + record.author_id.to_bytes(4)), 0
        elif name == "outside_main":
            yield Member(seq, name), 0
        elif name in INDEXES:
            yield Member(seq, name, f"{label}:{seq}".encode()), target or seq


def index_faults(chat_id: int, due: dict[Member, int], seqs: range) -> Iterator[IndexFault]:
    """`due` is from the records at `seqs` and the kept ones before them, and is used up.

    People write meanwhile, so a difference counts only if it holds when looked at by itself.
    """
    differing = [one for one, score in _indexed(chat_id) if due.pop(one, None) != score]
    now = span(chat_id)
    strays = (one for one in differing if not seqs.stop <= one.seq <= now.last_seq)
    lacking = (one for one in due if not seqs.start <= one.seq < now.first_stored)
    return filter(None, (_confirmed(chat_id, member) for member in sorted({*strays, *lacking})))


def mend(chat_id: int, faults: Iterable[IndexFault]) -> None:
    for (seq, name, stored), record, score in faults:
        due = "" if score is None else str(score)
        MEND(keys.chat(chat_id), [chat_id, seq, record, name, stored, due])


def _indexed(chat_id: int) -> Iterator[tuple[Member, float]]:
    for name in INDEXES:
        for stored, score in redis().zscan_iter(getattr(keys.chat(chat_id), name), count=1000):
            if name == "threads":
                yield Member(int.from_bytes(stored[7:13]), name, stored), score
            elif name == "outside_main":
                last, first = int.from_bytes(stored[4:10]), int.from_bytes(stored[10:])
                yield from ((Member(seq, name), score) for seq in range(first, last + 1))
            else:
                yield Member(int(stored.rpartition(b":")[2]), name, stored), score


def _confirmed(chat_id: int, member: Member) -> IndexFault | None:
    first, stored, found = READ_MEMBER(keys.chat(chat_id), [chat_id, *member])
    record = Record.decode(stored) if stored else None
    due = dict(members_of(member.seq, record)).get(member) if record else None
    if due == (None if found is None else float(found)):
        return None
    # A trim drops the links of the replies to what it takes, and a notice may count as unread.
    if member.index_name == "replies" and (due or member.seq) < first:
        return None
    if member.index_name == "quiet" and record and record.kind == Kind.NOTICE:
        return None
    return IndexFault(member, stored or b"", due)
