"""What became of entries. Receipts wait in Redis until the archive in MySQL has them."""

import logging
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import msgspec

from chat.storage.client import redis
from delayed.store.keys import Shelf

logger = logging.getLogger(__name__)

FORMAT = b"1"
# More than a busy shard leaves between two cron runs.
RECENT_BUNDLES = 5000

Outcome = Literal["sent", "sent_by_hand", "failed"]


class Receipt(NamedTuple):
    entry_id: str
    version: int
    chat_id: int
    author_id: int
    due_ms: int
    finished_ms: int
    outcome: Outcome
    seq: int | None = None


class Group(msgspec.Struct, array_like=True):
    """As stored: the receipts of entries that finished together in one chat, in columns."""

    chat_id: int
    finished_ms: int
    outcome: Outcome
    first_seq: int  # 0 for failures
    entry_ids: list[str]
    versions: list[int]
    author_ids: list[int]
    dues_ms: list[int]

    def receipts(self) -> Iterator[Receipt]:
        rows = zip(self.entry_ids, self.versions, self.author_ids, self.dues_ms, strict=True)
        for place, (entry_id, version, author_id, due_ms) in enumerate(rows):
            seq = self.first_seq + place if self.first_seq else None
            yield Receipt(
                entry_id,
                version,
                self.chat_id,
                author_id,
                due_ms,
                self.finished_ms,
                self.outcome,
                seq,
            )


class Bundle(NamedTuple):
    """The receipts of one script."""

    id: bytes
    receipts: list[Receipt]


_decode = msgspec.msgpack.Decoder(list[Group]).decode


def oldest(shelf: Shelf, bundles: int) -> list[Bundle]:
    found = redis().execute_command("XRANGE", shelf.receipts, "-", "+", "COUNT", bundles)
    return [_bundle(*one) for one in found]


def drop(shelf: Shelf, bundles: list[Bundle]) -> list[Receipt]:
    """Gives the receipts that this call dropped, so that two archivers never both claim one."""
    pipeline = redis().pipeline(transaction=False)
    for bundle in bundles:
        pipeline.xdel(shelf.receipts, bundle.id)
    dropped = zip(bundles, pipeline.execute(), strict=True)
    return [receipt for bundle, was_there in dropped if was_there for receipt in bundle.receipts]


def recent(author_id: int, shelves: Iterable[Shelf]) -> list[Receipt]:
    pipeline = redis().pipeline(transaction=False)
    for shelf in shelves:
        pipeline.xrevrange(shelf.receipts, count=RECENT_BUNDLES)
    bundles = (_bundle(*one) for found in pipeline.execute() for one in found)
    return [one for bundle in bundles for one in bundle.receipts if one.author_id == author_id]


def _bundle(bundle_id: bytes, fields: dict[bytes, bytes]) -> Bundle:
    try:
        groups = _decode(fields[FORMAT])
        return Bundle(bundle_id, [receipt for group in groups for receipt in group.receipts()])
    except (KeyError, ValueError):
        logger.error("Receipts that cannot be read are left out of the archive: %r", fields)
        return Bundle(bundle_id, [])
