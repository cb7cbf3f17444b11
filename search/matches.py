"""Finds messages. The index only narrows the candidates; the lists decide."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple

from chat.history import feed, read
from chat.history.read import Place
from chat.storage import keys
from search.criteria import Criteria
from search.index import shards
from search.index.candidates import candidates
from search.scan import Position, Step, scans

NEWEST = Position(10**14 - 1, 0, 0)
# A second or two. A longer search goes on from where it stopped.
RECORDS_PER_REQUEST = 300_000
# Reading one record out of a chat's middle costs as much as scanning this many.
PICK_WORK = 10
PICKED_TOGETHER = 60
# A chat with more changes than this that the index has not seen is scanned.
MOST_UNINDEXED = 2000


class Hit(NamedTuple):
    position: Position
    entry: read.Entry


def find(
    chat_ids: Collection[int], criteria: Criteria, after: Position, most: int
) -> tuple[list[Hit], Position | None]:
    """Newest first, and where to go on from unless that was everything."""
    hits: list[Hit] = []
    work = 0
    for position, same in groupby(_steps(chat_ids, criteria, after), lambda step: step.position):
        steps = list(same)
        hits += islice((Hit(position, step.hit) for step in steps if step.hit), 1)
        work += sum(step.work for step in steps)
        if len(hits) == most or work >= RECORDS_PER_REQUEST:
            return hits, position
    return hits, None


def _steps(chat_ids: Collection[int], criteria: Criteria, after: Position) -> Iterator[Step]:
    opened = shards.opened({keys.shard_of(chat_id) for chat_id in chat_ids})
    unindexed = _unindexed(chat_ids, opened)
    by_shard = defaultdict(list)
    for chat_id in unindexed:
        by_shard[keys.shard_of(chat_id)].append(chat_id)
    indexed = candidates([(opened[shard], ids) for shard, ids in by_shard.items()], criteria, after)
    lately = read.pick_at(Place(id_, seq) for id_, seqs in unindexed.items() for seq in seqs)
    recent = [
        Step(position, entry)
        for (chat_id, seq), entry in lately.items()
        if (position := Position(entry.record.time, chat_id, seq)) < after
        and criteria.accepts(entry.record)
    ]
    return heapq.merge(
        _checked(indexed, criteria),
        sorted(recent, key=lambda step: step.position, reverse=True),
        *scans([id_ for id_ in chat_ids if id_ not in unindexed], criteria, after),
        key=lambda step: step.position,
        reverse=True,
    )


def _unindexed(chat_ids: Iterable[int], opened: Mapping[int, shards.Opened]) -> dict[int, set[int]]:
    """For each chat that the index can answer for, the seqs that have changed since it looked."""
    changes = feed.since({shard: one.state.position for shard, one in opened.items()})
    seqs = {id_: set[int]() for id_ in chat_ids if keys.shard_of(id_) in changes}
    for chat_id, kind, changed, _detail in (
        one for news in changes.values() for one in news.changes
    ):
        if chat_id in seqs and kind != "removed":
            seqs[chat_id].update(changed)
            if len(seqs[chat_id]) > MOST_UNINDEXED:
                del seqs[chat_id]
    return seqs


def _checked(positions: Iterator[Position], criteria: Criteria) -> Iterator[Step]:
    while batch := list(islice(positions, PICKED_TOGETHER)):
        stored = read.pick_at(Place(chat_id, seq) for _time, chat_id, seq in batch)
        for position in batch:
            entry = stored.get(Place(position.chat_id, position.seq))
            yield Step(
                position, entry if entry and criteria.accepts(entry.record) else None, PICK_WORK
            )
