from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError, CommandParser
from rich.table import Column, Table
from rich.text import Text

from chat import commands
from ops.doctor.examine import accept_loss, examine

COLOURS = {"ok": "green", "repaired": "cyan", "warning": "yellow", "error": "red"}


class Command(commands.Command):
    help = "Checks the install, repairs what is safe to repair, and says how to fix the rest."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--accept-loss",
            action="store_true",
            help="go on with an emptied Redis, erase the history of chats that MySQL has lost, "
            "and take damaged histories as they are",
        )

    def handle(self, **options: Any) -> None:
        if options["accept_loss"]:
            accept_loss()
        findings = examine()
        # Folded, because a path that is cut short is of no use.
        table = Table("Check", "Result", Column("Details", overflow="fold"), box=None)
        for name, finding in findings.items():
            details = f"{finding.text} {finding.fix}".strip()
            table.add_row(name, Text(finding.level, COLOURS[finding.level]), Text(details))
        errors = [finding.text for finding in findings.values() if finding.level == "error"]
        checks = [{"name": name, **asdict(finding)} for name, finding in findings.items()]
        self.report({"ok": not errors, "checks": checks}, table)
        if errors:
            raise CommandError(" ".join(errors))
