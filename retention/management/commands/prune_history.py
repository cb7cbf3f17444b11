from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from rich.console import RenderableType
from rich.table import Table

from chat import commands
from chat.models import Chat
from chat.rooms.names import chat_names
from chat.storage.clock import iso
from retention import aof, refresh, runs, wording
from retention.archive.write import Archive
from retention.models import SitePolicy
from retention.prune import Options, Report

ROWS_SHOWN = 50
RECORDED_FLAGS = ("scheduled", "now", "archive_to", "rewrite_aof")


class Command(commands.Command):
    help = "Removes the messages that each chat's rule no longer keeps."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--dry-run", action="store_true", help="report what would go, and change nothing")
        add("--chat", type=int, metavar="ID", help="only this chat")
        add("--now", action="store_true", help="do not wait out grace periods")
        add("--archive-to", type=Path, metavar="DIR", help="first save what goes in DIR")
        add("--rewrite-aof", action="store_true", help="then clear it from Redis's own file too")
        add("--scheduled", action="store_true", help="only if, and where, hourly pruning is on")

    def handle(self, *_args: Any, **flags: Any) -> None:
        if flags["scheduled"] and not SitePolicy.current().automatic:
            if not flags["dry_run"]:
                refresh.refresh_outdated()  # An age starts hiding when its grace period is over.
            return self._skip("Automatic pruning is off. An administrator can switch it on.")
        try:
            report = self._run(flags)
        except runs.AlreadyRunning as other:
            return self._skip(str(other))
        if self.wants_json:
            self.report(_as_json(report) | {"dry_run": flags["dry_run"]})
        else:
            self.report({}, *_for_people(report, dry_run=flags["dry_run"]))
        if flags["rewrite_aof"] and not flags["dry_run"]:
            aof.rewrite()
        if report.failures:
            causes = (f"chat {chat_id}: {error}" for chat_id, error in report.failures.items())
            raise CommandError("Could not prune " + "\nCould not prune ".join(causes))
        return None

    def _run(self, flags: dict[str, Any]) -> Report:
        chat_id, archive = flags["chat"], None
        chats = Chat.objects.all() if chat_id is None else Chat.objects.filter(pk=chat_id)
        total = chats.count()
        if chat_id is not None and not total:
            raise CommandError(f"There is no chat {chat_id}.")
        directory = flags["archive_to"] or settings.TIDECHAT_PRUNE_ARCHIVE_DIR
        if directory and not flags["dry_run"]:
            archive = Archive(Path(directory).expanduser())
            archive.prepare()
        given = [f"--{name}".replace("_", "-") for name in RECORDED_FLAGS if flags[name]]
        with self.progress() as progress:
            task = progress.add_task("Chats", total=total, visible=self.console.is_terminal)
            return runs.run(
                refresh.chat_batches() if chat_id is None else [[chat_id]],
                Options(flags["dry_run"], flags["now"], archive, flags["scheduled"]),
                " ".join(given if chat_id is None else [*given, f"--chat {chat_id}"]),
                lambda done: progress.advance(task, done),
            )

    def _skip(self, why: str) -> None:
        self.report(_as_json(Report()) | {"skipped": why}, why)


def _as_json(report: Report) -> dict[str, object]:
    fields = ("id", "removed", "type", "value", "reason")
    return {
        "chats": report.chats,
        "removed": report.removed,
        "pruned": [dict(zip(fields, runs.row_of(one), strict=True)) for one in report.pruned],
        "waiting": [{"id": id_, "effective_at": iso(at)} for id_, at in report.waiting.items()],
        "failed": [{"id": id_, "error": str(error)} for id_, error in report.failures.items()],
    }


def _for_people(report: Report, *, dry_run: bool) -> Iterator[RenderableType]:
    verb = "Would remove" if dry_run else "Removed"
    largest = sorted(report.pruned, key=lambda one: one.removed, reverse=True)[:ROWS_SHOWN]
    if largest:
        table = Table("Chat", "Title", verb, "Rule", "Why")
        table.columns[2].justify = "right"
        names = chat_names([one.chat_id for one in largest])
        for chat_id, removed, rule in largest:
            why = wording.summary(rule), wording.reason(rule)
            table.add_row(str(chat_id), names[chat_id], f"{removed:,}", *why)
        if len(report.pruned) > ROWS_SHOWN:
            table.caption = f"The {ROWS_SHOWN} largest cuts. --json lists them all."
        yield table
    chats_cut = f"{len(report.pruned):,} of {report.chats:,} chats"
    yield f"{verb} {report.removed:,} messages from {chats_cut}."
    if report.waiting:
        yield f"Chats in a grace period: {len(report.waiting):,}. --now does not wait for it."
