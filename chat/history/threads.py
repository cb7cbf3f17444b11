"""Threads: their replies stay in the chat's one list, and each names its root."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any, Literal, NamedTuple

import msgspec

from chat.history.record import Record
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script
from chat.turns import yielding_turn

FIND = Script("chat/history/lua/find_thread.lua", "read")
LIST = Script("chat/history/lua/list_threads.lua", "read")
SUMMARIES = Script("chat/history/lua/summaries.lua", "read")
FOLLOWING = Script("chat/history/lua/following.lua", "read")
FOLLOW = Script("chat/history/lua/follow.lua", "write_when_full")
AUTHORS_NAMED = 5
LEFT = -1

Change = Literal["follow", "leave", "forget", "read", "unread"]


class Summary(NamedTuple):
    """Of the replies that are still there."""

    replies: int
    last_seq: int
    last_time: int
    # The latest first.
    author_ids: tuple[int, ...]


class Found(NamedTuple):
    # None if neither the message nor any reply to it is left.
    root: int | None
    last_seq: int


class Listed(NamedTuple):
    root: int
    end_seq: int
    summary: Summary | None


class Following(NamedTuple):
    follows: bool
    unread: int
    read_seq: int


def summary_of(reply: list[Any] | None) -> Summary | None:
    """From what `summarise` in includes/threads.lua gives."""
    if not reply:
        return None
    count, last_seq, last_time, author_ids = reply
    authors = tuple(dict.fromkeys(filter(None, author_ids)))[:AUTHORS_NAMED]
    return Summary(count, last_seq, last_time, authors)


def summaries(chat_id: int, roots: Sequence[int]) -> dict[int, Summary | None]:
    return dict(zip(roots, map(summary_of, stored_summaries(chat_id, roots)), strict=True))


def stored_summaries(chat_id: int, roots: Sequence[int]) -> list[list[Any] | None]:
    """More than one call is needed if the threads end in long replies."""
    found: list[list[Any] | None] = []
    while left := roots[len(found) :]:
        with yielding_turn() if found else nullcontext():
            found += SUMMARIES(keys.chat(chat_id), [chat_id, *left])
    return found


def find(chat_id: int, seq: int, *, reader_id: int) -> Found:
    """`seq` is the root or any reply."""
    stored, has_replies, last_seq = FIND(keys.chat(chat_id), [chat_id, reader_id, seq])
    if stored:
        return Found(Record.decode(stored).body.thread or seq, last_seq)
    return Found(seq if has_replies else None, last_seq)


def latest(chat_id: int, *, reader_id: int, before: int, limit: int) -> list[Listed]:
    ends = dict(LIST(keys.chat(chat_id), [chat_id, reader_id, before, limit]))
    return [Listed(root, ends[root], one) for root, one in summaries(chat_id, [*ends]).items()]


def following(chat_id: int, user_id: int, root: int) -> Following:
    follows, unread, read_seq = FOLLOWING(keys.chat(chat_id), [chat_id, user_id, root])
    return Following(bool(follows), unread, read_seq)


def change(chat_id: int, user_id: int, root: int, what: Change, seq: int = 0) -> None:
    """The user's tabs are told. "read" goes up to `seq`, and "unread" starts from it."""
    FOLLOW(keys.chat(chat_id), [chat_id, user_id, root, what, seq])


def choices(chat_id: int, user_id: int) -> Iterator[tuple[int, bool]]:
    """The roots whose followers name this user, and whether they follow or have left."""
    for root, stored in redis().hscan_iter(keys.chat(chat_id).followers, count=1000):
        state = _states(stored).get(user_id)
        if state is not None:
            yield int(root), state != LEFT


def follower_states(chat_id: int, root: int) -> dict[int, int]:
    """Each one's first unread reply, 0 or LEFT. Empty for a thread that was only imported."""
    stored = redis().execute_command("HGET", keys.chat(chat_id).followers, root)
    return _states(stored) if stored else {}


def _states(stored: bytes) -> dict[int, int]:
    flat = msgspec.msgpack.decode(stored)
    return dict(zip(flat[::2], flat[1::2], strict=True))
