"""Removing the oldest records. Their files are queued for `chat.files.sweep` in the same step.

Kept records move from the list into the chat's hash, and leave it in the first trim that finds them
past the site's ceiling or no longer kept.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from chat.history.span import span
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script, with_refusal

TRIM = Script("chat/history/lua/trim.lua", "write_when_full")
# These keep one call to about a millisecond.
BATCH, CHATS_PER_CALL = 10_000, 20
ANY_RULE = -1


class Cut(NamedTuple):
    chat_id: int
    below_seq: int
    rule_version: int = ANY_RULE
    # Below this seq, kept records go as well.
    kept_below_seq: int = 0


class Outcome(NamedTuple):
    # From the list, so the kept ones among them count.
    removed: int
    # What stopped it early: `Refused("rule changed")`, or a broken chat's error.
    error: Exception | None = None


def trim_many(cuts: Iterable[Cut]) -> dict[int, Outcome]:
    unfinished = list(cuts)
    outcomes = {cut.chat_id: Outcome(0) for cut in unfinished}
    while unfinished:
        attempted, unfinished = unfinished, []
        for cut, result in _attempt(attempted):
            so_far = outcomes[cut.chat_id].removed
            if isinstance(result, Exception):
                outcomes[cut.chat_id] = Outcome(so_far, result)
                continue
            removed, more = result
            outcomes[cut.chat_id] = Outcome(so_far + removed)
            if more:
                unfinished.append(cut)
    return outcomes


def trim(
    chat_id: int, below_seq: int, rule_version: int = ANY_RULE, kept_below_seq: int = 0
) -> int:
    removed, error = trim_many([Cut(chat_id, below_seq, rule_version, kept_below_seq)])[chat_id]
    if error:
        raise error
    return removed


def erase(chat_id: int) -> None:
    """Removes all that Redis holds of a deleted chat."""
    end = span(chat_id).last_seq + 1
    trim(chat_id, end, kept_below_seq=end)
    redis().unlink(*keys.owned_by_chat(chat_id), keys.imported(chat_id))


def _attempt(cuts: Iterable[Cut]) -> Iterator[tuple[Cut, list[int] | Exception]]:
    by_shard = defaultdict(list)
    for cut in cuts:
        by_shard[keys.shard_of(cut.chat_id)].append(cut)
    groups = [
        own[start : start + CHATS_PER_CALL]
        for own in by_shard.values()
        for start in range(0, len(own), CHATS_PER_CALL)
    ]
    replies = TRIM.attempt_many(
        ([key for cut in group for key in keys.chat(cut.chat_id)], [BATCH, *chain(*group)])
        for group in groups
    )
    for group, reply in zip(groups, replies, strict=True):
        results = [reply] * len(group) if isinstance(reply, Exception) else reply
        yield from zip(group, map(with_refusal, results), strict=True)
