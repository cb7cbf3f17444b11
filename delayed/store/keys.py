from functools import cache
from typing import NamedTuple

from chat.storage import keys
from chat.storage.client import events_channel

HEARTBEAT = "tc:delayed:heartbeat"


class ShardKeys(NamedTuple):
    """One shard's keys, in the order in which lua/includes/schedule.lua takes them."""

    schedule: str  # sorted set: ids of pending entries, by due time
    entries: str  # hash: id to stored entry
    authors: str  # sorted set: `author:id` of every entry, all scored 0
    failed: str  # the same, for failed entries
    damaged: str  # set: ids of entries that could not be read
    receipts: str  # stream: what has finished, until it is in MySQL
    for_online: str  # hash: `author:id` to the person whom that entry waits to see online
    file_uses: str
    orphans: str


@cache
def shard_keys(number: int) -> ShardKeys:
    own = (keys.in_shard(number, f"delayed:{name}") for name in ShardKeys._fields[:-2])
    return ShardKeys._make([*own, keys.file_uses(number), keys.orphans(number)])


def shard_of_chat(chat_id: int) -> ShardKeys:
    return shard_keys(keys.shard_of(chat_id))


def all_shards() -> list[ShardKeys]:
    return [shard_keys(number) for number in range(keys.SHARDS)]


def wake_channel() -> str:
    return f"{events_channel()}:delayed"
