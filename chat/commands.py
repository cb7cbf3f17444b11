"""What all management commands share: `--json`, progress on standard error, one-line failures."""

import json
import resource
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from rich.console import Console, RenderableType
from rich.progress import MofNCompleteColumn, Progress

from chat.error_reports import describe

OPEN_FILES = 65_536


class Command(BaseCommand):
    # Checks import every page and route, which would cost a cron run its first second.
    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.wants_json = bool(options.get("json"))
        self.console = _console(options.get("stderr"), stderr=True)
        self._output = _console(options.get("stdout"), stderr=False)
        try:
            return super().execute(*args, **options)
        except CommandError:
            raise
        except Exception as error:
            raise CommandError(describe(error).message) from error

    def progress(self) -> Progress:
        return Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=self.console)

    def report(self, result: Mapping[str, object], *for_people: RenderableType) -> None:
        """Prints `result` under `--json`, and otherwise the lines or tables that follow it."""
        if self.wants_json:
            self.stdout.write(json.dumps(result, cls=DjangoJSONEncoder))
            return
        for part in for_people:
            self._output.print(part, soft_wrap=isinstance(part, str))


def _console(file: Any, *, stderr: bool) -> Console:
    # Without markup, a chat called "[red]" stays text.
    return Console(file=file, stderr=stderr, markup=False, emoji=False, highlight=False)


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be a limit of as many tabs, or pushes under way."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
