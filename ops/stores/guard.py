"""Keeps a command away from stores on which it would do harm."""

from contextlib import suppress

from django.db import connection

from chat.error_reports import OUTAGES
from ops.models import STORED_FORMAT, Installation
from ops.stores import channels, pairing, schema


def guard() -> None:
    """A store that is down is left to the command: delivery, for one, goes on without MySQL."""
    with suppress(*OUTAGES):
        channels.require_allowed()
    with suppress(*OUTAGES):
        if schema.is_new():
            schema.migrate()
            pairing.pair_if_new()
        require_readable()
        pairing.require_paired()
    connection.close()


def require_readable() -> None:
    schema.refuse_unknown(schema.applied(), "The database")
    if pairing.in_mysql():
        stored = max(Installation.objects.values_list("stored_format", flat=True))
        if stored > STORED_FORMAT:
            raise schema.newer_release("The data", f"stored format {stored}")
