"""Who is online, with a tab open, and who is active, using one."""

from collections.abc import Collection, Sequence
from itertools import islice

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.locks import RELEASE
from chat.storage.scripts import write_when_full

# A little over two heartbeats.
ONLINE_MS = 60_000
ACTIVE_MS = 60_000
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


def mark_active(user_id: int, tab: str) -> None:
    write_when_full("SET", keys.of_user(user_id, "active"), tab, "PX", ACTIVE_MS)


def mark_idle(user_id: int, tab: str) -> None:
    """Unless they have gone on in another tab."""
    RELEASE([keys.of_user(user_id, "active")], [tab])


def active(user_ids: Sequence[int]) -> set[int]:
    pipeline = redis().pipeline(transaction=False)
    for user_id in user_ids:
        pipeline.exists(keys.of_user(user_id, "active"))
    return {id_ for id_, found in zip(user_ids, pipeline.execute(), strict=True) if found}
