"""Moves receipts from Redis to MySQL. Any step of it can be repeated."""

import logging
from collections.abc import Callable
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from chat.accounts import guests
from chat.storage.locks import Lock
from delayed import cleanup
from delayed.delivery.emails import email_failures
from delayed.delivery.tally import Tally
from delayed.models import ArchivedMessage
from delayed.store import receipts
from delayed.store.keys import ShardKeys, all_shards

logger = logging.getLogger(__name__)

LOCK_SECONDS = 10
# An item holds up to a batch of receipts.
ITEMS_AT_ONCE = 20
ROWS_AT_ONCE = 1000
DAY_SECONDS = 86400
# MySQL takes the receipts apart itself: making a model of each would cost more than delivering it.
INSERT = """
    INSERT IGNORE INTO delayed_archivedmessage
        (entry_id, version, chat_id, author_id, due_at, finished_at, outcome, seq)
    SELECT entry_id, version, chat_id, author_id,
        TIMESTAMP '1970-01-01 00:00:00' + INTERVAL due_ms * 1000 MICROSECOND,
        TIMESTAMP '1970-01-01 00:00:00' + INTERVAL finished_ms * 1000 MICROSECOND, outcome, seq
    FROM JSON_TABLE(%s, '$[*]' COLUMNS (
        entry_id VARCHAR(48) PATH '$[0]', version BIGINT PATH '$[1]', chat_id BIGINT PATH '$[2]',
        author_id BIGINT PATH '$[3]', due_ms BIGINT PATH '$[4]', finished_ms BIGINT PATH '$[5]',
        outcome VARCHAR(16) PATH '$[6]', seq BIGINT PATH '$[7]'
    )) AS receipts
"""


def archive(tally: Tally, goes_on: Callable[[], bool], *, wait: float = 0) -> None:
    """Works until nothing is left or `goes_on`, which is asked between batches, says no."""
    lock = Lock("delayed:archive", seconds=LOCK_SECONDS)
    if not lock.acquire(wait=wait):
        tally.archive_error = f"The archive is being written by {lock.holder() or 'another run'}."
        return
    try:
        # Here, because this is the one job that runs all the time and may wait for MySQL.
        guests.deactivate_ended()
        busy = all_shards()
        while busy and goes_on() and lock.acquire():
            busy = [shard for shard in busy if _save_batch(shard, tally)]
        while goes_on() and _forget_old_rows():
            lock.acquire()
        _tidy_daily()
        tally.archive_error = None
    except DatabaseError as error:
        connection.close()
        if not tally.archive_error:
            logger.warning("The archive waits for MySQL. %s: %s", type(error).__name__, error)
        tally.archive_error = f"MySQL is not available: {error}"
    finally:
        lock.release()


def _save_batch(shard: ShardKeys, tally: Tally) -> bool:
    """True if more may be waiting."""
    items = receipts.oldest(shard, ITEMS_AT_ONCE)
    if items:
        rows = [receipt for item in items.values() for receipt in item]
        with connection.cursor() as cursor:
            cursor.execute(INSERT, [msgspec.json.encode(rows).decode()])
        saved = [receipt for item_id in receipts.drop(shard, items) for receipt in items[item_id]]
        tally.archived += len(saved)
        email_failures(saved)
    return len(items) == ITEMS_AT_ONCE


def _forget_old_rows() -> bool:
    days = settings.TIDECHAT_DELAYED_ARCHIVE_DAYS
    if days <= 0:
        return False
    # No date is older than the year 1, however many days are set.
    limit = timezone.now() - timedelta(days=min(days, 365_000))
    old = ArchivedMessage.objects.filter(finished_at__lt=limit).values_list("pk", flat=True)
    deleted, _by_model = ArchivedMessage.objects.filter(pk__in=list(old[:ROWS_AT_ONCE])).delete()
    return deleted == ROWS_AT_ONCE


def _tidy_daily() -> None:
    # The lock is not released: it expires when the next tidying is due.
    if Lock("delayed:tidy", seconds=DAY_SECONDS).acquire():
        cleanup.tidy()
