from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from chat import commands
from chat.accounts.tokens import MAX_DAYS
from chat.errors import Invalid
from chat.identity import credentials, people
from chat.identity.visibility import SERVER


class Command(commands.Command):
    help = "Prints a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--read-only", action="store_true", help="it may only read")
        parser.add_argument("--days", type=int, help="it expires after so many days")

    def handle(self, *, username: str, read_only: bool, days: int | None, **_: Any) -> None:
        if days is not None and not 1 <= days <= MAX_DAYS:
            raise Invalid(f"--days must be from 1 to {MAX_DAYS}.")
        user = people.find_active(SERVER, username)
        end = timezone.now() + timedelta(days=days) if days else None
        token = credentials.issue_token(user, "command line", read_only=read_only, expires_at=end)
        self.report({"token": token}, token)
