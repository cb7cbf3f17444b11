"""How far each member has read, and the counts that follow from that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

UNREAD = Script("chat/history/lua/unread.lua", "read")
MARK_READ = Script("chat/history/lua/mark_read.lua", "write_when_full")
MARK_SEEN = Script("chat/history/lua/mark_seen.lua", "write_when_full")
MARK_UNREAD = Script("chat/history/lua/mark_unread.lua", "write_when_full")
READ_ALL = Script("chat/history/lua/read_all.lua", "write_when_full")
UNDO_READ_ALL = Script("chat/history/lua/undo_read_all.lua", "write_when_full")


class ReadState(NamedTuple):
    unread: int
    mentions: int
    read_seq: int
    last_seq: int
    last_time: int
    peer_read_seq: int
    # Followed threads with unread replies. The counts above are of the main view alone.
    unread_roots: list[int]
    thread_mentions: int


class Before(NamedTuple):
    """Where somebody stood in a chat before all of it was marked as read."""

    read_seq: int
    last_seq: int
    seen_runs: list[list[int]]
    first_unread_by_root: list[list[int]]


def read_states(
    user_id: int, chat_ids: Sequence[int], peer_ids: Mapping[int, int] | None = None
) -> dict[int, ReadState]:
    peers = peer_ids or {}
    results = UNREAD.many((keys.chat(id_), [id_, user_id, peers.get(id_, 0)]) for id_ in chat_ids)
    return {id_: ReadState(*result) for id_, result in zip(chat_ids, results, strict=True)}


def advance(chat_id: int, reader_id: int, seq: int) -> int:
    """Gives the new mark, or 0 if it was that far already."""
    return int(MARK_READ(keys.chat(chat_id), [chat_id, reader_id, seq]))


def mark_seen(chat_id: int, reader_id: int, seqs: Iterable[int]) -> int:
    """Only these. Gives the new mark, or 0 if something before them is still unread."""
    return int(MARK_SEEN(keys.chat(chat_id), [chat_id, reader_id, *sorted(seqs)]))


def go_back(chat_id: int, reader_id: int, first_unread: int) -> None:
    MARK_UNREAD(keys.chat(chat_id), [chat_id, reader_id, first_unread])


def read_all(user_id: int, chat_ids: Sequence[int]) -> dict[int, Before]:
    """Threads too. Gives the chats in which that changed anything."""
    results = READ_ALL.many((keys.chat(id_), [id_, user_id]) for id_ in chat_ids)
    return {id_: Before(*one) for id_, one in zip(chat_ids, results, strict=True) if one}


def undo_read_all(user_id: int, replaced: Mapping[int, Before]) -> None:
    UNDO_READ_ALL.many(
        (keys.chat(chat_id), [chat_id, user_id, msgspec.msgpack.encode(before)])
        for chat_id, before in replaced.items()
    )


def skip(chat_id: int, runs: Iterable[range]) -> None:
    """Moves everybody's mark past these runs of seqs, but never past a message between them."""
    ordered = sorted(runs, key=lambda run: run.start)
    calls = []
    for user_id, stored in redis().hscan_iter(keys.chat(chat_id).read):
        mark = int(stored)
        for run in ordered:
            if mark + 1 in run:
                mark = run[-1]
        if mark != int(stored):
            calls.append((keys.chat(chat_id), [chat_id, user_id, mark]))
    MARK_READ.attempt_many(calls)  # It refuses only those who have left meanwhile.
