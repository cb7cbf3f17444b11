"""A short way in for the two busiest routes: sending a message and reading a page.

Django's middleware, the URL resolver and the WSGI bridge cost several times what these views do.
This calls the same authentication, schemas, views and error renderer without them. Any request
that is out of the ordinary takes the usual way.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import close_old_connections
from django.http import HttpResponse
from django.utils import translation
from pydantic import ValidationError

from chat.accounts.actor import not_logged_in
from chat.failures import new_request_id, request_id
from chat.messages.api import NewMessage, Window, read_messages, send_message
from chat.storage.sessions import SessionStore
from chat.web.authentication import BROWSER_LOGIN, TOKEN
from chat.web.error_responses import error_response
from chat.web.parsing import parse_json
from chat.web.schemas import ApiRequest

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

ROUTE = re.compile(r"/api/v1/chats/([0-9]{1,12})/messages")
MAX_BODY = 128 * 1024
THREADS = 4


class Express:
    def __init__(self, usual: Application) -> None:
        self.usual = usual
        # Its own threads, so that a run of slow searches or uploads does not hold up talk.
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="express")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        route = ROUTE.fullmatch(scope["path"]) if scope.get("method") in {"GET", "POST"} else None
        if route is None:
            return await self.usual(scope, receive, send)

        first = await receive()
        response = None
        if (
            first["type"] == "http.request"
            and not first.get("more_body")
            and len(first["body"]) <= MAX_BODY
        ):
            loop = asyncio.get_running_loop()
            response = await loop.run_in_executor(
                self.threads, _respond, scope, first["body"], int(route[1])
            )
        if response is None:
            return await self.usual(scope, _starting_with(first, receive), send)

        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": headers}
        )
        return await send({"type": "http.response.body", "body": response.content})


def _respond(scope: Message, body: bytes, chat_id: int) -> HttpResponse | None:
    """None for input that does not fit the schema: the usual way words that."""
    request = cast("ApiRequest", ASGIRequest(scope, BytesIO(body)))
    request_id.set(new_request_id())
    close_old_connections()
    translation.activate(translation.get_language_from_request(request))
    try:
        request.get_host()
        _authenticate(request)
        if request.method == "POST":
            data = NewMessage.model_validate(parse_json(body) if body else None)
            response = send_message(request, chat_id, data)
        else:
            response = read_messages(request, chat_id, Window.model_validate(request.GET.dict()))
    except ValidationError:
        return None
    except Exception as error:  # noqa: BLE001
        response = error_response(request, error)
    response["Content-Length"] = len(response.content)
    response["X-Content-Type-Options"] = "nosniff"
    response["X-Request-Id"] = request_id.get()
    return response


def _authenticate(request: ApiRequest) -> None:
    actor = TOKEN(request)
    if actor is None:
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        actor = BROWSER_LOGIN(request)
    if actor is None:
        raise not_logged_in()
    request.auth = actor


def _starting_with(first: Message, receive: Receive) -> Receive:
    unread = [first]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
