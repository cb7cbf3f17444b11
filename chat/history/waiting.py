"""What is unread and meant for one person: mentions, followed threads and personal chats."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from chat.history.read import pick
from chat.storage import keys
from chat.storage.scripts import Script

WAITING = Script("chat/history/lua/waiting.lua", "read")


class Waiting(NamedTuple):
    time: int
    chat_id: int
    seq: int
    is_mention: bool
    in_thread: bool


def waiting(user_id: int, all_unread_by_chat: Mapping[int, bool], limit: int) -> list[Waiting]:
    """Newest first, and at most `limit` from each chat. Those that they may not read give none."""
    found = WAITING.many(
        (keys.chat(chat_id), [chat_id, user_id, int(all_unread), limit])
        for chat_id, all_unread in all_unread_by_chat.items()
    )
    return sorted(chain.from_iterable(map(_in_chat, all_unread_by_chat, found)), reverse=True)


def _in_chat(chat_id: int, found: list[list[Any]]) -> Iterator[Waiting]:
    untimed = [seq for time, seq, *_ in found if time is None]
    entries = pick(chat_id, untimed) if untimed else {}
    for time, seq, is_mention, in_thread in found:
        if time is not None or seq in entries:
            sent = entries[seq].record.time if time is None else time
            yield Waiting(sent, chat_id, seq, bool(is_mention), bool(in_thread))
