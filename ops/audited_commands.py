"""Puts the commands that are run on the server on the audit trail."""

import logging
import os
import pwd
import shlex
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, get_commands, load_command_class
from django.db import Error, connection
from django.utils.translation import gettext_noop

from chat.identity import audit

logger = logging.getLogger(__name__)

# What cron or monitoring runs all day, as long as it has no options but these.
ROUTINE = {
    "backup": {"--scheduled"},
    "deliver_delayed": {"--forever", "--once"},
    "doctor": set(),
    "index_search": {"--forever"},
    "prune_audit": set(),
    "prune_history": {"--scheduled"},
    "send_notices": set(),
    "sweep_files": set(),
    "vk_status": set(),
}
# Django's own that neither read nor change what is stored.
HARMLESS = {"check", "compilemessages", "findstatic", "makemessages", "makemigrations", "test"}


@contextmanager
def recorded(args: list[str]) -> Iterator[None]:
    """Beforehand, so that a killed command is there too; afterwards, if it makes the table."""
    line = _line(args)
    is_done = line is None or (args[0] != "restore" and _record(line))
    yield
    if line and not is_done and not _record(line):
        logger.warning("This command is not on the audit trail, which MySQL could not take.")


def _line(args: list[str]) -> str | None:
    name, *rest = args or [""]
    app = get_commands().get(name)
    if app is None or name in HARMLESS or {"-h", "--help"}.intersection(rest) or _is_routine(args):
        return None
    if app.startswith("django"):
        return name  # The rest may be code, with anything in it. Ours take no secret as an option.
    try:
        load_command_class(app, name).create_parser("", name).parse_args(rest)
    except CommandError:
        return None  # It will not run, and may hold a secret that was typed by mistake.
    return shlex.join(args).encode(errors="replace").decode()[:1000]


def _is_routine(args: list[str]) -> bool:
    options = set(args[1:]) - {"--json"}
    if args[0] == "prune_history" and not options:
        return False  # This prunes whether or not the site has chosen to.
    return args[0] in ROUTINE and options <= ROUTINE[args[0]]


def _record(line: str) -> bool:
    what = gettext_noop("Ran “%(command)s” as %(account)s on %(host)s")
    details = {"command": line, "account": _account(), "host": socket.gethostname()}
    try:
        audit.record_repeatable(None, audit.Kind.COMMAND, what, None, **details)
    except Error:
        return False
    finally:
        connection.close()
    return True


def _account() -> str:
    try:
        name = pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # A container's user often has no name.
        name = f"uid {os.getuid()}"
    person = os.environ.get("SUDO_USER")
    return f"{name} (sudo: {person})" if person else name
