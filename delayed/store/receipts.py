"""What became of entries. Receipts wait in Redis until the archive in MySQL has them."""

import logging
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

import msgspec

from chat.storage.client import redis
from delayed.store.keys import ShardKeys

logger = logging.getLogger(__name__)

FORMAT = b"1"
# More stream items than a busy shard leaves between two cron runs.
RECENT_ITEMS = 5000

Outcome = Literal["sent", "sent_by_hand", "failed"]


class Receipt(msgspec.Struct, array_like=True, gc=False):
    entry_id: str
    version: int
    chat_id: int
    author_id: int
    due_ms: int
    finished_ms: int
    outcome: Outcome
    seq: int | None = None


class ChatReceipts(NamedTuple):
    """As stored: the receipts of entries that finished together in one chat, in columns."""

    chat_id: int
    finished_ms: int
    outcome: Outcome
    first_seq: int  # 0 for failures
    entry_ids: list[str]
    versions: list[int]
    author_ids: list[int]
    dues_ms: list[int]

    def one_by_one(self) -> Iterator[Receipt]:
        chat_id, finished_ms, outcome, first_seq = self[:4]
        rows = zip(self.entry_ids, self.versions, self.author_ids, self.dues_ms, strict=True)
        for place, (entry_id, version, author_id, due_ms) in enumerate(rows):
            seq = first_seq + place if first_seq else None
            yield Receipt(entry_id, version, chat_id, author_id, due_ms, finished_ms, outcome, seq)


_decode = msgspec.msgpack.Decoder(list[ChatReceipts]).decode


def oldest(shard: ShardKeys, items: int) -> dict[bytes, list[Receipt]]:
    """By the id of the stream item that holds them."""
    found = redis().execute_command("XRANGE", shard.receipts, "-", "+", "COUNT", items)
    return {item_id: _receipts_in(fields) for item_id, fields in found}


def drop(shard: ShardKeys, item_ids: Collection[bytes]) -> list[bytes]:
    """Gives those that this call dropped, so that two archivers never both claim one."""
    pipeline = redis().pipeline(transaction=False)
    for item_id in item_ids:
        pipeline.xdel(shard.receipts, item_id)
    return [one for one, was_there in zip(item_ids, pipeline.execute(), strict=True) if was_there]


def recent(author_id: int, shards: Iterable[ShardKeys]) -> list[Receipt]:
    pipeline = redis().pipeline(transaction=False)
    for shard in shards:
        pipeline.xrevrange(shard.receipts, count=RECENT_ITEMS)
    items = (fields for found in pipeline.execute() for _id, fields in found)
    return [one for fields in items for one in _receipts_in(fields) if one.author_id == author_id]


def _receipts_in(fields: dict[bytes, bytes]) -> list[Receipt]:
    try:
        return [receipt for chat in _decode(fields[FORMAT]) for receipt in chat.one_by_one()]
    except (KeyError, ValueError):
        logger.error("Receipts that cannot be read are left out of the archive: %r", fields)
        return []
