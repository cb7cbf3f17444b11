"""MySQL's named lock. Unlike ours in Redis, it ends with its process, so a rerun need not wait."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# The names are the server's, and several installs can share one.
NAME = "MD5(CONCAT(DATABASE(), ' ', %s))"


@contextmanager
def mysql_lock(name: str, *, wait: int, otherwise: Exception) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT GET_LOCK({NAME}, %s)", [name, wait])
        if not cursor.fetchone()[0]:
            raise otherwise
        try:
            yield
        finally:
            cursor.execute(f"SELECT RELEASE_LOCK({NAME})", [name])
