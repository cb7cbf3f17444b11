from functools import partial
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chat import commands
from delayed import demo
from delayed.limits import MAX_AHEAD_DAYS

MAX_COUNT = 10_000_000


class Command(commands.Command):
    help = "Schedules test messages, from new test users into a new test channel."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=int, default=2000, help="how many (default 2000)")
        parser.add_argument(
            "--spread",
            type=float,
            default=60,
            metavar="SECONDS",
            help="due evenly over the next SECONDS (default 60; 0: all due now)",
        )
        parser.add_argument("--seed", type=int, help="the same seed gives the same texts")

    def handle(self, *, count: int, spread: float, seed: int | None, **_: Any) -> None:
        if not 1 <= count <= MAX_COUNT:
            raise CommandError(f"--count takes 1 to {MAX_COUNT:,}, not {count}.")
        if not 0 <= spread <= MAX_AHEAD_DAYS * 86400:
            raise CommandError(f"--spread takes 0 seconds to ten years, not {spread:g}.")
        chat, authors = demo.create_channel(count)
        with self.progress() as progress:
            advance = partial(progress.advance, progress.add_task("Scheduling", total=count))
            demo.schedule_messages(
                chat, authors, count=count, spread_seconds=spread, seed=seed, advance=advance
            )
        due = f"over the next {spread:g} seconds" if spread else "now"
        self.report(
            {"created": count, "chat_id": chat.pk, "members": [one.username for one in authors]},
            f"Scheduled {count:,} messages, due {due}.",
            f"To watch them arrive, join #{chat.title} at {chat.get_absolute_url()}.",
        )
