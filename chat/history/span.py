"""Where a chat's history starts and ends."""

from collections.abc import Mapping
from typing import NamedTuple

from chat.storage import keys
from chat.storage.scripts import Call, Script

SPAN = Script("chat/history/lua/span.lua", "read")


class Span(NamedTuple):
    first_stored: int
    first_visible: int
    # The first seq at or after the time that was asked about, found by binary search.
    first_since: int
    last_seq: int
    last_time: int
    max_age: int
    rule_version: int
    kept_max_age: int


def span(chat_id: int, since: int = 0) -> Span:
    return Span(*SPAN(*_call(chat_id, since)))


def spans(since_by_chat: Mapping[int, int]) -> dict[int, Span | Exception]:
    """For many chats in one round trip. A broken chat gives its exception."""
    results = SPAN.attempt_many(_call(*item) for item in since_by_chat.items())
    return {
        chat_id: result if isinstance(result, Exception) else Span(*result)
        for chat_id, result in zip(since_by_chat, results, strict=True)
    }


def _call(chat_id: int, since: int) -> Call:
    return keys.chat(chat_id), [chat_id, since]
