"""What happens before any command: its servers start, and its stores are checked."""

import gc
import os
import sys
from contextlib import nullcontext
from importlib import import_module

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from redis import RedisError

from chat.children import PARENT_VARIABLE, end_with_parent
from chat.errors import TidechatError
from chat.storage.mysql.long_statements import long_statements
from ops.servers import lease
from ops.servers.server import ServerError

# These look at the stores themselves, whatever state they are in.
UNGUARDED = {"doctor", "restore"}
GUARDED_FROM_DJANGO = {"createsuperuser", "changepassword"}
WITH_LONG_STATEMENTS = {"migrate", "dumpdata", "loaddata"}


def launch(argv: list[str]) -> None:
    is_run_by_serve = PARENT_VARIABLE in os.environ
    end_with_parent()
    lease.keep_supervised()
    try:
        load(with_views=argv[1:2] == ["serve_worker"])
        from ops.audited_commands import recorded  # these need the models
        from ops.stores.guard import guard

        if _is_guarded(argv[1:]):
            guard()
        with (
            nullcontext() if is_run_by_serve else recorded(argv[1:]),
            long_statements() if WITH_LONG_STATEMENTS.intersection(argv[1:2]) else nullcontext(),
        ):
            execute_from_command_line(argv)
    except (ImproperlyConfigured, RedisError, ServerError, TidechatError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def load(*, with_views: bool) -> None:
    """What loading makes stays to the end, so looking through it for garbage only takes time."""
    gc.disable()
    django.setup()
    if with_views:
        import_module(settings.ROOT_URLCONF)
    gc.freeze()
    # Every request waits for a collection. So the frequent ones stay short, and the full one, which
    # goes through every open socket's objects, is rare.
    gc.set_threshold(2000, 10, 100)
    gc.enable()


def _is_guarded(args: list[str]) -> bool:
    if not args or args[0] in UNGUARDED or {"-h", "--help"}.intersection(args):
        return False
    app = get_commands().get(args[0], "django")
    return args[0] in GUARDED_FROM_DJANGO or not app.startswith("django")
