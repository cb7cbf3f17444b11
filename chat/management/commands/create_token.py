from typing import Any

from django.core.management.base import CommandParser

from chat import commands
from chat.identity import credentials, people
from chat.identity.visibility import SERVER


class Command(commands.Command):
    help = "Prints a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        token = credentials.issue_token(
            people.find_active(SERVER, options["username"]), "command line"
        )
        self.report({"token": token}, token)
