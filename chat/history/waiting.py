"""What is unread and meant for one person: mentions, followed threads and personal chats."""

from collections.abc import Mapping
from typing import NamedTuple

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
    everything = (
        Waiting(time, chat_id, seq, bool(is_mention), bool(in_thread))
        for chat_id, own in zip(all_unread_by_chat, found, strict=True)
        for time, seq, is_mention, in_thread in own
    )
    return sorted(everything, reverse=True)
