import socket
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from ops.serving.listening import run_web_server


class Command(BaseCommand):
    help = "One web process of `serve`, which starts it. Not for use by hand."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("fd", type=int, help="an inherited listening socket")

    def handle(self, *, fd: int, **_: Any) -> None:
        run_web_server(socket.socket(fileno=fd))
