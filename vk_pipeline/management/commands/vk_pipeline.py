import logging
import signal
from contextlib import suppress
from typing import Any

from django.core.management.base import CommandParser

from chat.commands import Command as BaseCommand
from vk_pipeline.broker import address
from vk_pipeline.pipeline import Pipeline
from vk_pipeline.stopping import run_until_stopped


class Command(BaseCommand):
    help = "Runs the VK pipeline until SIGINT or SIGTERM."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--no-worker", action="store_true", help="leave vk-queue-* to another consumer"
        )

    def handle(self, *args: Any, no_worker: bool, **options: Any) -> None:
        logging.getLogger("vk_pipeline").setLevel(logging.INFO)
        # Until the event loop takes over: a private broker needs a while to start.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            run_until_stopped(Pipeline(address.find(), worker=not no_worker).run())
        self.report({"stopped": True})
