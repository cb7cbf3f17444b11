import os
import signal
from contextlib import suppress
from threading import Event
from typing import Any

from attention.notifier.run import run
from chat import commands


class Command(commands.Command):
    help = "Tells tabs and push services of new messages, until it is stopped. `serve` runs it."

    def handle(self, *args: Any, **options: Any) -> None:
        os.nice(5)  # Thousands of pushes must not slow sending, or make delivery late.
        commands.allow_many_sockets()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            run(Event())
