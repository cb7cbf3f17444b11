from functools import cache
from typing import NamedTuple

from chat.storage import keys
from chat.storage.client import events_channel

HEARTBEAT = "tc:delayed:heartbeat"


class Shelf(NamedTuple):
    """One shard's keys, in the order in which lua/includes/shelf.lua takes them."""

    schedule: str  # sorted set: ids of pending entries, by due time
    entries: str  # hash: id to stored entry
    authors: str  # sorted set: `author:id` of every entry, all scored 0
    failed: str  # the same, for failed entries
    damaged: str  # set: ids of entries that could not be read
    receipts: str  # stream: what has finished, until it is in MySQL
    file_uses: str
    orphans: str


@cache
def shelf(shard: int) -> Shelf:
    own = (keys.in_shard(shard, f"delayed:{name}") for name in Shelf._fields[:-2])
    return Shelf._make([*own, keys.file_uses(shard), keys.orphans(shard)])


def shelf_of(chat_id: int) -> Shelf:
    return shelf(keys.shard_of(chat_id))


def shelves() -> list[Shelf]:
    return [shelf(shard) for shard in range(keys.SHARDS)]


def wake_channel() -> str:
    return f"{events_channel()}:delayed"
