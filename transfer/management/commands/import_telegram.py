from contextlib import AbstractContextManager
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import CommandParser

from chat.errors import Invalid
from chat.models.validators import time_zones
from transfer.importing.command import ImportCommand
from transfer.sources.common_form import Export, Progress
from transfer.telegram import reader


class Command(ImportCommand):
    help = (
        "Imports Telegram Desktop's JSON export: result.json, its folder or a zip of it. "
        "Running it again adds only what is new."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--time-zone",
            default="UTC",
            metavar="ZONE",
            help="the exporter's zone, for old exports whose times have none (default: UTC)",
        )

    def open_export(
        self, progress: Progress, options: dict[str, Any]
    ) -> AbstractContextManager[Export]:
        zone = options["time_zone"]
        if zone not in time_zones():
            raise Invalid(f"“{zone}” is not a time zone. Use a name such as Europe/Berlin.")
        return reader.open_export(options["path"], progress, ZoneInfo(zone))

    def handle(self, **options: Any) -> None:
        self.run(options)
