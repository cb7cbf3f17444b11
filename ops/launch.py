"""What happens before any command: its servers start, and its stores are checked."""

import gc
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from chat.errors import TidechatError
from ops.servers.server import ServerError
from ops.serving.children import end_with_parent

# These look at the stores themselves, whatever state they are in.
UNGUARDED = {"doctor", "restore"}
GUARDED_FROM_DJANGO = {"createsuperuser", "changepassword"}


def launch(argv: list[str]) -> None:
    end_with_parent()
    try:
        _load()
        if _is_guarded(argv[1:]):
            from ops.stores.guard import guard  # needs the models

            guard()
        execute_from_command_line(argv)
    except (ImproperlyConfigured, ServerError, TidechatError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _load() -> None:
    """What loading makes stays to the end, so looking through it for garbage only takes time."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


def _is_guarded(args: list[str]) -> bool:
    if not args or args[0] in UNGUARDED or {"-h", "--help"}.intersection(args):
        return False
    app = get_commands().get(args[0], "django")
    return args[0] in GUARDED_FROM_DJANGO or not app.startswith("django")
