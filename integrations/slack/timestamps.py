"""A message's `ts`: the second it was sent in, and then the last six digits of its seq.

Milliseconds would not tell apart messages that were delivered or imported together.
"""

import re
from functools import partial

from chat.history import read
from chat.history.read import Entry
from chat.history.span import span
from chat.identity.actor import Actor
from chat.rooms import access

SEQS = 1_000_000
_TS = re.compile(r"([0-9]{1,10})\.([0-9]{1,6})")


def spell(ms: int, seq: int = 0) -> str:
    return f"{ms // 1000:010}.{seq % SEQS:06}"


def of(entry: Entry) -> str:
    return spell(entry.record.sent_at, entry.seq)


def find(actor: Actor, chat_id: int, ts: str) -> Entry | None:
    """Also a deleted message, or a notice."""
    second, seqs = _candidates(chat_id, ts)
    fetch = partial(read.pick, chat_id, seqs, reader_id=actor.id)
    entries = access.checked(actor, chat_id, fetch, write=False).values()
    return next((entry for entry in entries if entry.record.sent_at // 1000 == second), None)


def find_root(actor: Actor, chat_id: int, ts: str) -> int | None:
    """The seq for a `thread_ts`. A thread outlives a root that is pruned, and its time with it."""
    if entry := find(actor, chat_id, ts):
        return entry.record.body.thread or entry.seq
    first = span(chat_id).first_visible
    return max((seq for seq in _candidates(chat_id, ts)[1] if 0 < seq < first), default=None)


def _candidates(chat_id: int, ts: str) -> tuple[int, range]:
    found = _TS.fullmatch(ts)
    if not found:
        return 0, range(0)
    # A `ts` that was sent as a number has lost its last zeros.
    return int(found[1]), range(int(found[2].ljust(6, "0")), span(chat_id).last_seq + 1, SEQS)
