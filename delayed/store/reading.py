"""Finding entries. One that cannot be read is given as a failed entry with no text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from chat.history.record import Body
from chat.storage.client import redis
from delayed.store import ids
from delayed.store.entry import STAMP, Damaged, Failure, ScheduleEntry, decode
from delayed.store.keys import ShardKeys, all_shards, shard_of_chat


def one(author_id: int, entry_id: str) -> ScheduleEntry | None:
    chat_id = ids.chat_of(entry_id)
    if chat_id is None:
        return None
    shard, member = shard_of_chat(chat_id), f"{author_id}:{entry_id}"
    if redis().zscore(shard.authors, member) is None:
        return None
    return next(iter(pick(shard, [member.encode()])), None)


def of_author(author_id: int, chat_id: int | None = None) -> list[ScheduleEntry]:
    """In the order in which they are due."""
    searched = all_shards() if chat_id is None else [shard_of_chat(chat_id)]
    pipeline = redis().pipeline(transaction=False)
    for shard in searched:
        pipeline.zrangebylex(shard.authors, *_range_of(author_id))
    found = [
        entry
        for shard, members in zip(searched, pipeline.execute(), strict=True)
        for entry in pick(shard, members)
        if chat_id in (None, entry.chat_id)
    ]
    return in_due_order(found)


def in_due_order(entries: Sequence[ScheduleEntry]) -> list[ScheduleEntry]:
    return sorted(entries, key=lambda entry: (entry.due_ms, entry.id))


def count(author_id: int, *, only_failed: bool = False) -> int:
    pipeline = redis().pipeline(transaction=False)
    for shard in all_shards():
        pipeline.zlexcount(shard.failed if only_failed else shard.authors, *_range_of(author_id))
    return sum(pipeline.execute())


def scan(shard: ShardKeys, chat_id: int | None = None) -> Iterator[list[bytes]]:
    """Batches of `author:id` members, for `pick`."""
    cursor, pattern = None, "*" if chat_id is None else f"*-{chat_id}"
    while cursor != 0:
        cursor, found = redis().execute_command(
            "ZSCAN", shard.authors, cursor or 0, "MATCH", pattern, "COUNT", 1000
        )
        yield [member for member, _score in found]


def failed(shard: ShardKeys) -> list[ScheduleEntry]:
    return pick(shard, redis().execute_command("ZRANGE", shard.failed, 0, -1))


def waiting_for_online() -> dict[int, list[bytes]]:
    """`author:id` members, by the person whom they wait for."""
    pipeline, waiting = redis().pipeline(transaction=False), defaultdict(list)
    for shard in all_shards():
        pipeline.hgetall(shard.for_online)
    for found in pipeline.execute():
        for member, user_id in found.items():
            waiting[int(user_id)].append(member)
    return waiting


def pick_anywhere(members: Iterable[bytes]) -> list[ScheduleEntry]:
    """In the order in which they were scheduled."""
    by_shard = defaultdict(list)
    for member in members:
        by_shard[shard_of_chat(author_and_chat(member)[1])].append(member)
    found = [entry for shard, own in by_shard.items() for entry in pick(shard, own)]
    return sorted(found, key=lambda entry: entry.id)


def author_and_chat(member: bytes) -> tuple[int, int]:
    return int(member.partition(b":")[0]), int(member.rpartition(b"-")[2])


def pick(shard: ShardKeys, members: Sequence[bytes]) -> list[ScheduleEntry]:
    if not members:
        return []
    entry_ids = [member.partition(b":")[2] for member in members]
    pipeline = redis().pipeline(transaction=False)
    pipeline.execute_command("HMGET", shard.entries, *entry_ids)
    pipeline.execute_command("SMISMEMBER", shard.damaged, *entry_ids)
    return [
        _read(member, stored, set_aside=bool(set_aside))
        for member, stored, set_aside in zip(members, *pipeline.execute(), strict=True)
        if stored is not None
    ]


def _read(member: bytes, stored: bytes, *, set_aside: bool) -> ScheduleEntry:
    entry_id = member.partition(b":")[2]
    try:
        entry = decode(entry_id, stored)
    except Damaged:
        author_id, chat_id = author_and_chat(member)
        return ScheduleEntry(
            id=entry_id.decode(),
            stamp=stored[: STAMP.size],
            chat_id=chat_id,
            author_id=author_id,
            due_ms=ids.scheduled_ms(entry_id.decode()),
            body=Body(),
            failure=Failure.DAMAGED,
        )
    if set_aside:  # By a release that could not read it.
        entry.failure = Failure.DAMAGED
    return entry


def _range_of(author_id: int) -> tuple[str, str]:
    return f"[{author_id}:", f"({author_id};"  # ";" is the character after ":"
