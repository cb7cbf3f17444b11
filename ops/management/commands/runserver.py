import os
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.utils import autoreload

from attention.notifier import run as notifier
from chat.accounts.setup import pending_setup_path
from chat.errors import Invalid
from ops.serving.listening import listen, run_web_server, url_of
from ops.stores import schema


class Command(runserver.Command):
    help = "Serves the chat for development: live events, static files and reloading, but no crons."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        if not options["skip_checks"]:
            self.check(display_num_errors=True)
        self.check_migrations()
        settings.WHITENOISE_AUTOREFRESH, settings.WHITENOISE_MAX_AGE = True, 0
        try:
            listener = listen(self.addr, int(self.port))
        except Invalid as error:
            self.stderr.write(f"Error: {error}")
            os._exit(1)  # sys.exit would end this thread only
        url = url_of(listener)
        self.stdout.write(f"Tidechat is serving at {url}, without crons (Ctrl-C stops it).")
        if not schema.pending() and (path := pending_setup_path()):
            self.stdout.write(f"Create the administrator with this one-time link: {url}{path}")
        self.stdout.flush()
        if not schema.pending():
            Thread(target=notifier.run, args=[Event()], daemon=True).start()
        run_web_server(listener)
