"""MySQL from the pipeline's event loop."""

from collections.abc import Callable
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.db import close_old_connections

Result = TypeVar("Result")


async def in_database(function: Callable[..., Result], *arguments: Any) -> Result:
    """On one thread, whose connection is renewed when it has gone stale, as between requests."""

    def call() -> Result:
        close_old_connections()
        return function(*arguments)

    return await sync_to_async(call)()
