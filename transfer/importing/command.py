"""What the two import commands share."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.progress import Progress as ProgressBar
from rich.table import Table

from chat.commands import Command
from chat.identity.visibility import SERVER
from chat.rooms.roles import find_new_owner
from transfer.importing.report import Report
from transfer.importing.run import Options, run_import
from transfer.slack.download import Downloader
from transfer.sources.common_form import Export, Progress


class ImportCommand(Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--dry-run", action="store_true", help="report, and store nothing")
        parser.add_argument(
            "--map",
            action="append",
            default=[],
            metavar="THEIRS=OURS",
            help="tie a person (by id, username, email or name) to an existing account; "
            "may be repeated, or name a CSV file of such pairs",
        )
        parser.add_argument(
            "--into",
            action="append",
            default=[],
            metavar="[THEIRS=]OURS",
            help="add a channel's history and members to an existing channel, given by title or "
            "id; may be repeated",
        )
        parser.add_argument(
            "--owner", metavar="USERNAME", help="who owns channels whose owner is not in the export"
        )

    def open_export(
        self, progress: Progress, options: dict[str, Any]
    ) -> AbstractContextManager[Export]:
        raise NotImplementedError

    def run(self, options: dict[str, Any], downloader: Downloader | None = None) -> None:
        chosen = Options(
            dry_run=options["dry_run"],
            mapped=options["map"],
            merged=options["into"],
            owner=find_new_owner(SERVER, options["owner"]) if options["owner"] else None,
            downloader=downloader,
            make_guests=options.get("make_guests", False),
        )
        with (
            ProgressBar(console=self.console) as bar,
            self.open_export(_ShownProgress(bar), options) as export,
        ):
            report = run_import(export, chosen)
        self.report(report.as_json(), _table(report), *report.as_lines())


class _ShownProgress:
    def __init__(self, bar: ProgressBar) -> None:
        self._bar = bar
        self._task = bar.add_task("Importing", total=None)

    def expect(self, total: int) -> None:
        self._bar.update(self._task, total=total)

    def advance(self, done: int) -> None:
        self._bar.advance(self._task, done)


def _table(report: Report) -> Table:
    table = Table("Id", "Chat", "Kind", "Members", "New messages")
    for chat in report.chats:
        size, added = len(chat["members"]), chat["messages"]
        table.add_row(str(chat["id"] or ""), chat["title"], chat["kind"], str(size), f"{added:,}")
    return table
