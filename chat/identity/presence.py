"""Who is online."""

from collections.abc import Collection, Sequence
from itertools import islice

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full

# A little over two heartbeats.
ONLINE_MS = 60_000
BATCH = 1000


def mark_online(user_ids: Collection[int]) -> None:
    now, remaining = now_ms(), iter(user_ids)
    while batch := list(islice(remaining, BATCH)):
        write_when_full("ZADD", keys.PRESENCE, *(part for id_ in batch for part in (now, id_)))


def online(user_ids: Sequence[int]) -> set[int]:
    if not user_ids:
        return set()
    now, seen = now_ms(), redis().zmscore(keys.PRESENCE, [str(id_) for id_ in user_ids])
    return {id_ for id_, at in zip(user_ids, seen, strict=True) if at and now - at < ONLINE_MS}
