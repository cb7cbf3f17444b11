import logging
import os
import signal
import socket
import sys
import time
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from chat import children, commands
from chat.accounts.setup import pending_setup_path
from chat.models import User
from ops.servers import news
from ops.serving.jobs import jobs
from ops.serving.listening import listen, url_of
from ops.stores import pairing, reach, schema

logger = logging.getLogger(__name__)


class Command(commands.Command):
    help = "Serves the chat, and runs delivery, pruning and backups beside it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="web processes")
        parser.add_argument(
            "--no-cron", action="store_true", help="run no delivery, pruning, email or backups"
        )
        parser.add_argument("--demo", action="store_true", help="fill an empty install")

    def handle(
        self, *, host: str, port: int, workers: int, no_cron: bool, demo: bool, **_: Any
    ) -> None:
        if not 1 <= workers <= 256:
            raise CommandError("--workers must be from 1 to 256.")
        self.stopping = False
        with listen(host, port) as listener:
            reach.ping_redis()
            schema.migrate()
            pairing.pair_if_new()
            if demo and not User.objects.exists():
                call_command(
                    "create_test_users", stdout=sys.stderr if self.wants_json else sys.stdout
                )
            os.environ["TIDECHAT_SERVED_HOST"] = host
            os.environ["TIDECHAT_SERVED_PORT"] = str(listener.getsockname()[1])
            commands.allow_many_sockets()
            fd = listener.fileno()
            web = [children.Child("serve_worker", str(fd), fds=[fd]) for _ in range(workers)]
            # Each host has an index of its own, so this is no job for the one that runs the crons.
            indexer = children.Child("index_search", "--forever", after=2)
            # Tabs need it as much as they need a worker. Of several hosts' notifiers, one works.
            notifier = children.Child("notify")
            self._run([*web, notifier, indexer, *([] if no_cron else jobs())], listener)

    def _run(self, family: list[children.Child], listener: socket.socket) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, lambda *_: setattr(self, "stopping", True))
        self._announce(url_of(listener))
        supervisor = news.Reader(settings.DATA_DIR / "run")
        try:
            while not self.stopping:
                for child in family:
                    child.tend()
                for line in supervisor.new_lines():
                    logger.warning("%s", line)
                time.sleep(0.2)
        finally:
            children.stop(family)

    def _announce(self, url: str) -> None:
        """The socket listens already: a request that comes before a worker is up just waits."""
        if settings.MYSQL_DRIVER != "mysqlclient":
            self.console.print(
                "mysqlclient is not installed, so the slower PyMySQL stands in for it.",
                soft_wrap=True,
            )
        path = pending_setup_path()
        setup_url = path and (settings.TIDECHAT_PUBLIC_URL or url) + path
        lines = [f"Tidechat is serving at {url} (Ctrl-C stops it)."]
        if setup_url:
            lines.append(f"Create the administrator with this one-time link: {setup_url}")
        self.report({"url": url, "setup_url": setup_url}, *lines)
        self.stdout.flush()
