from typing import Any

from django.core.management.base import CommandParser

from chat import commands
from chat.accounts import login_links
from chat.identity import people
from chat.identity.addresses import absolute_url
from chat.identity.visibility import SERVER


class Command(commands.Command):
    help = "Prints a link that logs a user in once, within 15 minutes, without single sign-on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        url = absolute_url(login_links.path_for(people.find_active(SERVER, options["username"])))
        self.report({"url": url}, url)
