"""One run of `prune_history`: its lock, its batches and its record."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from chat.errors import Conflict
from chat.files.sweep import sweep
from chat.storage.locks import Lock
from retention.models import PruneBatch, PruneRun
from retention.prune import Options, Pruned, Report, prune

# Short, and renewed all along, so that a run can follow a killed one at once.
LOCK_SECONDS = 5
DETAILS_KEPT = timedelta(days=90)


class AlreadyRunning(Conflict):
    code = "already_running"


def run(
    batches: Iterable[list[int]],
    options: Options,
    described_as: str = "",
    advance: Callable[[int], object] = lambda _chats: None,
) -> Report:
    total = Report()
    if options.dry_run:
        for report in _prune_all(batches, options):
            total.add(report)
            advance(report.chats)
        return total

    with _alone():
        record = PruneRun.objects.create(options=described_as)
        for report in _prune_all(batches, options):
            total.add(report)
            _record(record, report)
            advance(report.chats)
        sweep()
        PruneBatch.objects.filter(run__started_at__lt=timezone.now() - DETAILS_KEPT).delete()
        record.finished_at = timezone.now()
        record.save()
    return total


def last_run() -> PruneRun | None:
    """The newest run that came to its end."""
    return PruneRun.objects.exclude(finished_at=None).order_by("pk").last()


def row_of(pruned: Pruned) -> tuple[int, int, str, int | None, str]:
    type_, value = pruned.rule.keep or ("all", None)
    return pruned.chat_id, pruned.removed, type_, value, pruned.rule.reason


def _prune_all(batches: Iterable[list[int]], options: Options) -> Iterator[Report]:
    """Several batches at a time, so that one is planned while MySQL and Redis work on others."""

    def prune_in_thread(chat_ids: list[int]) -> Report:
        with closing(connection):
            return prune(chat_ids, options)

    with ThreadPoolExecutor(4) as pool:
        yield from pool.map(prune_in_thread, batches)


def _record(record: PruneRun, report: Report) -> None:
    """Batch by batch, so that a killed run still shows what it did."""
    if report.pruned or report.failures:
        record.batches.create(
            pruned=[row_of(one) for one in report.pruned],
            failures=[(chat_id, str(error)) for chat_id, error in report.failures.items()],
        )
    record.chats += report.chats
    record.removed += report.removed
    record.failed += len(report.failures)
    record.save()


def _alone() -> AbstractContextManager[None]:
    lock = Lock("prune_history", seconds=LOCK_SECONDS)
    if not lock.acquire(wait=LOCK_SECONDS + 1):
        raise AlreadyRunning(f"Another prune is running: {lock.holder()}.")
    return lock.kept()
