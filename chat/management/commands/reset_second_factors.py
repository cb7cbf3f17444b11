from typing import Any

from django.core.management.base import CommandParser

from chat import commands
from chat.accounts.factors import actions
from chat.identity import people
from chat.identity.visibility import SERVER


class Command(commands.Command):
    help = "Removes a user's second factors and recovery codes, and ends their logins."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        removed = actions.reset(None, people.find(SERVER, options["username"]))
        self.report({"removed": removed}, f"Second factors removed: {removed}.")
