"""Many delayed messages due at one instant: how many a second reach their chats.

Our time runs until MySQL also has every receipt. The peers keep no record of what they did.
`--quick` has the same sizes, and one round.
"""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from django.db import connection

from benchmarks.harness import (
    ROUND_SECONDS,
    Bench,
    Row,
    against_best,
    memory_of,
    memory_row,
    seconds_of,
)
from benchmarks.schedulers import OURS, SCHEDULERS, Chats, Scheduler, enqueue_ahead, running
from chat.history.span import spans
from chat.storage.client import redis
from chat.storage.clock import from_ms
from chat.storage.keys import shard_of
from delayed.models import ArchivedMessage
from delayed.store.keys import all_shards
from delayed.store.sending import BATCH
from retention import aof

BARE_LOOP = (Path(__file__).parent / "peers" / "bare_loop.lua").read_text()
# Enough to keep each of them busy for a round.
COUNTS = {"ours": 250_000, "Celery": 7000, "RQ": 1000}
CHATS = 1000
PATIENCE_SECONDS = 600


def run(bench: Bench) -> Iterator[Row]:
    counts = {name: bench.size(count, count) for name, count in COUNTS.items()}
    chats = Chats(bench.size(CHATS, CHATS))
    memory: dict[str, int] = {}
    rounds_seconds: list[float] = []

    def rate(name: str) -> float:
        seconds, memory[name] = _drain(bench, SCHEDULERS[name], chats, counts[name])
        rounds_seconds.append(seconds)
        return counts[name] / seconds

    contenders = {name: partial(rate, name) for name in SCHEDULERS}
    contenders["bare"] = partial(_bare_rate, chats, counts["ours"], ROUND_SECONDS * bench.scale)
    rates = bench.in_turn(contenders)
    bare = rates.pop("bare", 0)
    note = f"{counts['ours']:,} into {len(chats.members):,} chats, and archived"
    sizes = [f"{name} gets {counts[name]:,}" for name in rates if name != "ours"]
    sizes.append(f"the shortest round took {min(rounds_seconds):.1f} s")
    yield against_best("drain", rates, "messages/s", f"{note} ({', '.join(sizes)})")
    yield memory_row("drain", memory["ours"], note)
    if not bench.alone:
        yield Row("drain_vs_bare", rates["ours"], "messages/s", bare, "bare Lua loop", note=note)


def _drain(bench: Bench, scheduler: Scheduler, chats: Chats, count: int) -> tuple[float, int]:
    """The seconds that it takes, and the bytes that its processes hold at the end."""
    aof.rewrite()
    with running(bench, scheduler, chats) as pid:
        goal = _stored(chats) + count
        planned = enqueue_ahead(scheduler, chats, [0] * count)
        start = planned[0].due_ms / 1000
        time.sleep(max(0, start - time.time()))
        # A peer's time comes from the records, so looking seldom costs it no accuracy.
        while _is_ours_busy() if scheduler is OURS else _stored(chats) < goal:
            if time.time() > start + PATIENCE_SECONDS:
                raise RuntimeError("The messages were not delivered in time.")
            time.sleep(0.05 if scheduler is OURS else 2)
        archived_at, memory = time.time(), memory_of(pid)
    delivered_at = chats.check_arrivals(planned) / 1000
    if scheduler is OURS:
        _check_and_empty_archive(planned[0].due_ms, count)
    # Or Redis would have to write it out again in the next round.
    chats.forget_history()
    return max(0.001, (archived_at if scheduler is OURS else delivered_at) - start), memory


def _stored(chats: Chats) -> int:
    return sum(span.last_seq for span in spans(dict.fromkeys(chats.members, 0)).values())


def _is_ours_busy() -> bool:
    if redis().exists(*(shard.schedule for shard in all_shards())):
        return True
    return any(redis().xlen(shard.receipts) for shard in all_shards())


def _check_and_empty_archive(due_ms: int, count: int) -> None:
    if (rows := ArchivedMessage.objects.filter(due_at=from_ms(due_ms)).count()) != count:
        raise RuntimeError(f"The archive has {rows} rows for {count} messages.")
    with connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {ArchivedMessage._meta.db_table}")


def _bare_rate(chats: Chats, count: int, round_seconds: float) -> float:
    """It is so fast that it takes several backlogs to fill a round."""
    # In this order its batches hold as few chats as ours, which are of one shard each.
    planned = sorted(chats.plan([0] * count), key=lambda one: shard_of(one.chat_id))
    members = [f"bare{one.chat_id}:{one.text}" for one in planned]
    for first in range(0, count, 10_000):
        scores = {
            member: place for place, member in enumerate(members[first : first + 10_000], first)
        }
        redis().zadd("bare:all", scores)
    move = redis().register_script(BARE_LOOP)
    lists = [f"bare{chat_id}" for chat_id in chats.members]

    def drain() -> None:
        while move(["bare"], [BATCH]):
            pass

    seconds: list[float] = []
    while sum(seconds) < round_seconds:
        redis().copy("bare:all", "bare")
        aof.rewrite()
        seconds.append(seconds_of(drain))
        if sum(map(redis().llen, lists)) != count:
            raise RuntimeError("The bare loop lost messages.")
        redis().delete(*lists)
    redis().delete("bare:all")
    return count * len(seconds) / sum(seconds)
