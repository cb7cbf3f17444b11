"""Reads a request's body before the request takes a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from tempfile import gettempdir
from typing import IO, Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chat.errors import RateLimited, TimedOut
from chat.files.store import max_upload_bytes
from chat.identity.addresses import client_network
from chat.identity.authentication import credential_of
from chat.identity.credentials import verify
from chat.storage.capacity import require_room_beside_data
from chat.storage.sessions import SessionStore
from chat.web.pools import Run

Receive = Callable[[], Awaitable[dict[str, Any]]]

# A larger body goes to a temporary file, and counts against its sender's limit.
SMALL_BYTES = 64 * 1024
LARGE_AT_ONCE = 20
SILENT_SECONDS, TOTAL_SECONDS = 60, 3600
MULTIPART_OVERHEAD = 64 * 1024

_places: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()


def max_request_bytes() -> int:
    return max_upload_bytes() + MULTIPART_OVERHEAD


async def read_body(request: HttpRequest, receive: Receive, body: IO[bytes], run: Run) -> None:
    """Stops past the size limit, which leaves a length for `refuse_early` to refuse."""
    loop, limit = asyncio.get_running_loop(), max_request_bytes()
    size, deadline = int(request.META.get("CONTENT_LENGTH", 0)), loop.time() + TOTAL_SECONDS
    is_counted, more = False, True
    async with AsyncExitStack() as held:
        while more and size <= limit:
            if size > SMALL_BYTES and not is_counted:
                await held.enter_async_context(_free_place(await run(_sender, request)))
                is_counted = True
            if is_counted:  # for each part, since other uploads take room meanwhile
                require_room_beside_data(size - body.tell(), gettempdir())
            try:
                async with asyncio.timeout_at(min(deadline, loop.time() + SILENT_SECONDS)):
                    part = await receive()
                body.write(part["body"])  # A client that hangs up sends none.
            except (TimeoutError, KeyError):
                raise TimedOut(_("The request did not arrive in time. Try again.")) from None
            size, more = max(size, body.tell()), part.get("more_body", False)
    request.META["CONTENT_LENGTH"] = str(size)
    body.seek(0)


def _free_place(sender: object) -> asyncio.Semaphore:
    places = _places.setdefault(sender, asyncio.Semaphore(LARGE_AT_ONCE))
    if places.locked():
        raise RateLimited(_("Too many uploads at once. Wait for one to finish."), retry_after=5)
    return places


def _sender(request: HttpRequest) -> int | str:
    session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    actor = verify(credential_of(request, session))
    return actor.id if actor else client_network(request)
