"""Moves receipts from Redis to MySQL. Any step of it can be repeated."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from chat.storage.locks import Lock
from delayed import cleanup
from delayed.delivery.emails import email_failures
from delayed.delivery.tally import Tally
from delayed.models import ArchivedMessage
from delayed.store import receipts
from delayed.store.keys import Shelf, shelves

logger = logging.getLogger(__name__)

LOCK_SECONDS = 10
BUNDLES_AT_ONCE = 20
ROWS_AT_ONCE = 1000
DAY_SECONDS = 86400


def archive(tally: Tally, goes_on: Callable[[], bool], *, wait: float = 0) -> None:
    """Works until nothing is left or `goes_on`, which is asked between batches, says no."""
    lock = Lock("delayed:archive", seconds=LOCK_SECONDS)
    if not lock.acquire(wait=wait):
        tally.archive_error = f"The archive is being written by {lock.holder() or 'another run'}."
        return
    try:
        # `goes_on` may wait for a quiet moment, which an archive that is behind can seldom afford.
        busy = [shelf for shelf in shelves() if goes_on() and _save_batch(shelf, tally)]
        while busy and goes_on() and lock.acquire():
            busy = [shelf for shelf in busy if _save_batch(shelf, tally)]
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


def _save_batch(shelf: Shelf, tally: Tally) -> bool:
    """True if more may be waiting."""
    bundles = receipts.oldest(shelf, BUNDLES_AT_ONCE)
    if bundles:
        rows = [ArchivedMessage.of(receipt) for bundle in bundles for receipt in bundle.receipts]
        ArchivedMessage.objects.bulk_create(rows, batch_size=ROWS_AT_ONCE, ignore_conflicts=True)
        saved = receipts.drop(shelf, bundles)
        tally.archived += len(saved)
        email_failures(saved)
    return len(bundles) == BUNDLES_AT_ONCE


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
        cleanup.discard_ownerless()
