from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

SECONDS = 6 * 3600


@contextmanager
def long_statements() -> Iterator[None]:
    """For work such as a migration, where one statement may outlast the usual deadline.

    A deadline is fixed on connecting, so enter this before a transaction or a named lock.
    """
    usual = connection.settings_dict
    if usual["OPTIONS"]["read_timeout"] == SECONDS:
        yield
        return
    connection.close()
    connection.settings_dict = usual | {"OPTIONS": usual["OPTIONS"] | {"read_timeout": SECONDS}}
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict = usual
