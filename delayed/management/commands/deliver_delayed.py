import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from threading import Event, Thread
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chat import commands
from delayed.delivery.runs import Run
from delayed.delivery.tally import Tally


class Command(commands.Command):
    help = (
        "Delivers delayed messages. One run, meant to be started by cron every minute, "
        "delivers for 60 seconds and then archives for up to 30."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--once", action="store_true", help="deliver what is due, archive, exit")
        mode.add_argument("--forever", action="store_true", help="run as a service")
        for phase, seconds in (("tick", 60), ("archive", 30)):
            parser.add_argument(
                f"--{phase}-seconds",
                type=float,
                default=seconds,
                metavar="N",
                help=f"length of a cron run's {phase} phase (default {seconds})",
            )

    def handle(
        self, *, once: bool, forever: bool, tick_seconds: float, archive_seconds: float, **_: Any
    ) -> None:
        if not (0 < tick_seconds <= 86400 and 0 < archive_seconds <= 86400):
            raise CommandError("A phase lasts more than 0 seconds, and at most a day.")
        with _stop_signal() as stop:
            run = Run(stop)
            if once:
                run.once()
            elif forever:
                run.forever()
            else:
                run.cron(tick_seconds, archive_seconds)
        self.report(asdict(run.tally), *_lines(run.tally))


@contextmanager
def _stop_signal() -> Iterator[Event]:
    stop = Event()

    def handle(*_: object) -> None:
        # Not here: the signal may have interrupted this thread while it held the event's lock.
        Thread(target=stop.set).start()

    before = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _lines(tally: Tally) -> Iterator[str]:
    if tally.held_by:
        yield f"Nothing to do: delivery is being run by {tally.held_by}."
        return
    yield f"Delivered {tally.delivered}, failed {tally.failed}, archived {tally.archived}."
    if tally.damaged:
        yield f"Set aside as damaged: {tally.damaged}."
    if tally.archive_error:
        yield f"The archive will catch up later. {tally.archive_error}"
