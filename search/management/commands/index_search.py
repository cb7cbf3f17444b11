import logging
import os
import time
from typing import Any

from django.core.management.base import CommandParser
from django.db import close_old_connections

from chat import commands
from chat.error_reports import OUTAGES, describe
from chat.errors import StorageFull
from chat.storage import keys
from search.index.indexer import Indexer

logger = logging.getLogger(__name__)

# Searches read what is newer from the lists, so nothing waits for this.
PAUSE_SECONDS, AFTER_ERROR_SECONDS = 5, 60


class Command(commands.Command):
    help = "Brings this host's search index up to date. `serve` keeps it so."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild",
            action="store_true",
            help="build it anew, which clears deleted text's traces",
        )
        parser.add_argument("--forever", action="store_true", help="keep following changes")

    def handle(self, *, rebuild: bool, forever: bool, **_: Any) -> None:
        if forever:
            _keep_up(Indexer(rebuild=rebuild))
        started = time.monotonic()
        with self.progress() as progress:
            task = progress.add_task("Indexing", total=keys.SHARDS)
            indexer = Indexer(rebuild=rebuild, on_built=lambda: progress.advance(task))
            indexer.update()
            progress.update(task, completed=keys.SHARDS)
        result = {"indexed": indexer.indexed, "seconds": round(time.monotonic() - started, 2)}
        self.report(result, f"The search index is up to date: {indexer.indexed:,} messages added.")


def _keep_up(indexer: Indexer) -> None:
    os.nice(10)
    while True:
        close_old_connections()
        try:
            indexer.update()
        except (*OUTAGES, StorageFull) as error:
            logger.warning("The search index waits: %s", describe(error).message)
            time.sleep(AFTER_ERROR_SECONDS)
        time.sleep(PAUSE_SECONDS)
