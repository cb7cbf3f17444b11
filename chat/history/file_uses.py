"""Which files no message holds. The scripts that add and remove records keep count."""

from collections.abc import Iterator

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms

BATCH = 500


def expect(chat_id: int, file_id: str, *, seconds: int) -> None:
    """The file counts as unused after this long, unless a message has taken it."""
    redis().zadd(keys.chat(chat_id).orphans, {file_id: now_ms() + seconds * 1000})


def hand_over(file_id: str, from_chat_id: int, to_chat_id: int, *, seconds: int) -> None:
    """For a file that no message has taken yet."""
    redis().zrem(keys.chat(from_chat_id).orphans, file_id)
    expect(to_chat_id, file_id, seconds=seconds)


def unused(shard: int) -> Iterator[str]:
    """Each is forgotten when the next is asked for, by when the caller has removed it."""
    now, queue = now_ms(), keys.orphans(shard)
    while due := redis().execute_command("ZRANGEBYSCORE", queue, "-inf", now, "LIMIT", 0, BATCH):
        # A running backup may still need these files. They stay queued for the next sweep.
        if redis().exists(keys.lock("backup")):
            return
        for file_id in map(bytes.decode, due):
            if not redis().hexists(keys.file_uses(shard), file_id):
                yield file_id
            redis().zrem(queue, file_id)
