from contextlib import AbstractContextManager, closing
from typing import Any

from django.core.management.base import CommandParser

from transfer.importing.command import ImportCommand
from transfer.slack import reader
from transfer.slack.download import Downloader
from transfer.sources.common_form import Export, Progress


class Command(ImportCommand):
    help = "Imports a Slack export, a zip or a folder. Running it again adds only what is new."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--download-files",
            action="store_true",
            help="fetch the files that the export links to, from Slack's file hosts only",
        )
        parser.add_argument(
            "--make-guests",
            action="store_true",
            help="make guests of Slack's guests who are full members here, from an earlier import",
        )

    def open_export(
        self, progress: Progress, options: dict[str, Any]
    ) -> AbstractContextManager[Export]:
        return reader.open_export(options["path"], progress)

    def handle(self, **options: Any) -> None:
        if options["download_files"]:
            with closing(Downloader()) as downloader:
                self.run(options, downloader)
        else:
            self.run(options)
