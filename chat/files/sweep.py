"""Removes the files that no message holds any more."""

from django.core.files.storage import default_storage

from chat.files.store import path_of, thumbnail_path_of
from chat.history import file_uses
from chat.storage import keys


def sweep() -> int:
    return sum(_sweep_shard(shard) for shard in range(keys.SHARDS))


def sweep_released(chat_id: int) -> int:
    """Enough for what has just been deleted from one chat."""
    return _sweep_shard(keys.shard_of(chat_id))


def _sweep_shard(shard: int) -> int:
    removed = 0
    for file_id in file_uses.unused(shard):
        default_storage.delete(thumbnail_path_of(file_id))
        default_storage.delete(path_of(file_id))
        removed += 1
    return removed
