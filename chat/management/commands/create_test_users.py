import secrets
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management.base import CommandError, CommandParser
from rich.table import Table

from chat import commands
from chat.demo.channels import Builder, Channel

CHANNELS = (3, 6)
MOST_CHANNELS = 10_000


class Command(commands.Command):
    help = "Creates test channels, each with new users, random settings and months of talk."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--channels", type=int, metavar="N", help="default: 3 to 6")
        parser.add_argument("--seed", type=int, metavar="N", help="the same people and talk again")

    def handle(self, *_args: Any, channels: int | None, seed: int | None, **_flags: Any) -> None:
        if channels is not None and not 1 <= channels <= MOST_CHANNELS:
            raise CommandError(f"--channels must be from 1 to {MOST_CHANNELS}.")
        # Never from the seed: these are real accounts.
        password = secrets.token_hex(6)
        builder = Builder(seed, make_password(password))
        numbers = range(channels or builder.random.randint(*CHANNELS))
        with self.progress() as progress:
            made = [builder.channel(n) for n in progress.track(numbers, description="Channels")]

        listed = [
            {
                "id": chat.pk,
                "title": chat.title,
                "members": [user.username for user in members],
                "messages": messages,
            }
            for chat, members, messages in made
        ]
        users = sum(len(channel.members) for channel in made)
        self.report(
            {"users": users, "password": password, "channels": listed},
            _table(made),
            f"Log in as {made[0].members[0].username}, or any of these {users} users, "
            f"with the password {password}",
        )


def _table(made: list[Channel]) -> Table:
    table = Table("Chat", "Channel", "Messages", "Members")
    table.columns[2].justify = "right"
    for chat, members, messages in made:
        usernames = ", ".join(user.username for user in members)
        table.add_row(str(chat.pk), chat.title, f"{messages:,}", usernames)
    return table
