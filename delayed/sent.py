"""What has gone out: the archive, and the receipts that are still on their way to it.

Receipts are read first. They leave Redis only once MySQL has them, so none is missed.
"""

from delayed.models import ArchivedMessage
from delayed.store import ids, receipts
from delayed.store.keys import all_shards, shard_of_chat

FAILED = ArchivedMessage.Outcome.FAILED


def was_sent(author_id: int, entry_id: str, version: int | None = None) -> bool:
    """Without a version: whether it left the schedule by being sent."""
    chat_id = ids.chat_of(entry_id)
    if chat_id is None:
        return False
    for receipt in receipts.recent(author_id, [shard_of_chat(chat_id)]):
        if receipt.entry_id == entry_id and receipt.seq and version in (None, receipt.version):
            return True
    rows = ArchivedMessage.objects.filter(entry_id=entry_id, author_id=author_id)
    if version is not None:
        rows = rows.filter(version=version)
    return rows.exclude(outcome=FAILED).exists()


def latest(author_id: int, limit: int) -> list[ArchivedMessage]:
    """Newest first."""
    waiting = [one for one in receipts.recent(author_id, all_shards()) if one.seq]
    rows = ArchivedMessage.objects.filter(author_id=author_id).exclude(outcome=FAILED)
    found = [*map(ArchivedMessage.of, waiting), *rows.order_by("-finished_at", "-pk")[:limit]]
    once = {(row.entry_id, row.version): row for row in found}.values()
    return sorted(once, key=lambda row: (row.finished_at, row.seq), reverse=True)[:limit]
