"""Removing the oldest records. Their files are queued for `chat.files.sweep` in the same step."""

from collections.abc import Iterable
from typing import NamedTuple

from chat.history.span import span
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

TRIM = Script("chat/history/lua/trim.lua", "write_when_full")
# Keeps one call to about a millisecond.
BATCH = 10_000
ANY_RULE = -1


class Cut(NamedTuple):
    chat_id: int
    below_seq: int
    rule_version: int = ANY_RULE


class Outcome(NamedTuple):
    removed: int
    # What stopped it early: `Refused("rule changed")`, or a broken chat's error.
    error: Exception | None = None


def trim_many(cuts: Iterable[Cut]) -> dict[int, Outcome]:
    unfinished = list(cuts)
    outcomes = {cut.chat_id: Outcome(0) for cut in unfinished}
    while unfinished:
        results = TRIM.attempt_many((keys.chat(cut.chat_id), [*cut, BATCH]) for cut in unfinished)
        attempted, unfinished = unfinished, []
        for cut, result in zip(attempted, results, strict=True):
            so_far = outcomes[cut.chat_id].removed
            if isinstance(result, Exception):
                outcomes[cut.chat_id] = Outcome(so_far, result)
                continue
            removed, more = result
            outcomes[cut.chat_id] = Outcome(so_far + removed)
            if more:
                unfinished.append(cut)
    return outcomes


def trim(chat_id: int, below_seq: int, rule_version: int = ANY_RULE) -> int:
    removed, error = trim_many([Cut(chat_id, below_seq, rule_version)])[chat_id]
    if error:
        raise error
    return removed


def erase(chat_id: int) -> None:
    """Removes all that Redis holds of a deleted chat."""
    trim(chat_id, span(chat_id).last_seq + 1)
    redis().unlink(*keys.owned_by_chat(chat_id))
