"""How delivery is doing, for the admin page, metrics and `doctor`."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from chat.storage.client import redis
from chat.storage.clock import MILLISECOND, now_ms
from delayed.delivery import heartbeat
from delayed.models import ArchivedMessage
from delayed.store.keys import all_shards

OVERDUE_AFTER_MS = 1000
ALIVE_WITHIN_MS = 10_000
LATENESS_SAMPLE = 10_000
PERCENTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1.0}


@dataclass(frozen=True)
class Status:
    pending: int
    overdue: int
    failed: int
    damaged: int
    # Batches of receipts that MySQL does not have yet.
    unarchived: int
    # How long the most overdue message has waited.
    oldest_overdue_ms: int
    last_tick_ms: int | None
    alive: bool


def status() -> Status:
    """From Redis alone."""
    now, pipeline = now_ms(), redis().pipeline(transaction=False)
    limit = now - OVERDUE_AFTER_MS
    for shard in all_shards():
        pipeline.zcard(shard.schedule)
        pipeline.zcount(shard.schedule, "-inf", limit)
        pipeline.zcard(shard.failed)
        pipeline.scard(shard.damaged)
        pipeline.xlen(shard.receipts)
        pipeline.zrangebyscore(shard.schedule, "-inf", limit, start=0, num=1, withscores=True)
    replies = pipeline.execute()
    pending, overdue, failed, damaged, unarchived = (sum(replies[i::6]) for i in range(5))
    oldest = min((due for first in replies[5::6] for _id, due in first), default=now)
    last_tick = heartbeat.read().last_ms
    alive = last_tick is not None and now - last_tick < ALIVE_WITHIN_MS
    return Status(
        pending, overdue, failed, damaged, unarchived, now - int(oldest), last_tick, alive
    )


def lateness() -> dict[str, int] | None:
    """Percentiles in milliseconds, over the latest deliveries of the past day."""
    recent = ArchivedMessage.objects.filter(
        outcome=ArchivedMessage.Outcome.SENT, finished_at__gte=timezone.now() - timedelta(days=1)
    )
    times = recent.order_by("-finished_at").values_list("due_at", "finished_at")[:LATENESS_SAMPLE]
    late = sorted((finished - due) // MILLISECOND for due, finished in times)
    if not late:
        return None
    return {name: late[math.ceil(share * len(late)) - 1] for name, share in PERCENTILES.items()}


def damaged_ids(limit: int = 50) -> list[str]:
    found = (redis().execute_command("SRANDMEMBER", shard.damaged, limit) for shard in all_shards())
    return sorted(one.decode(errors="replace") for some in found for one in some)[:limit]
