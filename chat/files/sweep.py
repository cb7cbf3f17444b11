"""Removes the files that no message holds any more."""

from django.core.files.storage import default_storage

from chat.files.store import path_of, thumbnail_path_of
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms

BATCH = 500


def sweep() -> int:
    return sum(_sweep_shard(shard) for shard in range(keys.SHARDS))


def sweep_released(chat_id: int) -> int:
    """Enough for what has just been deleted from one chat."""
    return _sweep_shard(keys.shard_of(chat_id))


def _sweep_shard(shard: int) -> int:
    removed, now, queue = 0, now_ms(), keys.orphans(shard)
    while due := redis().execute_command("ZRANGEBYSCORE", queue, "-inf", now, "LIMIT", 0, BATCH):
        # A running backup may still need these files. They stay queued for the next sweep.
        if redis().exists(keys.lock("backup")):
            break
        for file_id in map(bytes.decode, due):
            if not redis().hexists(keys.file_uses(shard), file_id):
                default_storage.delete(thumbnail_path_of(file_id))
                default_storage.delete(path_of(file_id))
                removed += 1
            redis().zrem(queue, file_id)
    return removed
