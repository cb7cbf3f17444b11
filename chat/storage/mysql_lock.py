"""MySQL's named lock. Unlike ours in Redis, it ends with its process, so a rerun need not wait."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import md5

from django.db import connection


@contextmanager
def mysql_lock(name: str, *, wait: int, otherwise: Exception) -> Iterator[None]:
    # The names are the server's, which several installs can share, and at most 64 characters.
    own_name = f"{connection.settings_dict['NAME']} {name}"
    digest = md5(own_name.encode(), usedforsecurity=False).hexdigest()
    deadline = time.monotonic() + wait
    with connection.cursor() as cursor:
        while True:  # a second at a time, since every statement has a deadline of its own
            cursor.execute("SELECT GET_LOCK(%s, %s)", [digest, min(wait, 1)])
            if cursor.fetchone()[0]:
                break
            if time.monotonic() >= deadline:
                raise otherwise
        try:
            yield
        finally:
            cursor.execute("SELECT RELEASE_LOCK(%s)", [digest])
