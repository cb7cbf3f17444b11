"""A short way in for the two busiest routes: sending a message and reading a page.

Django's middleware, the URL resolver and the WSGI bridge cost several times what these views do.
This calls the same authentication, schemas, views and error renderer without them. Any request
that is out of the ordinary takes the usual way.
"""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any, cast

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from pydantic import ValidationError

from chat.error_reports import new_request_id, request_id
from chat.identity.actor import not_logged_in
from chat.identity.authentication import BROWSER_LOGIN, TOKEN
from chat.messages.api import NewMessage, Window, read_messages, send_message
from chat.schemas import ApiRequest
from chat.storage.sessions import SessionStore
from chat.web.error_responses import error_response
from chat.web.parsing import parse_json
from chat.web.preparing import prepare
from chat.web.threads import Threads

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]
# Status, headers and body.
Reply = tuple[int, list[tuple[bytes, bytes]], bytes]

ROUTE = re.compile(r"/api/v1/chats/([0-9]{1,12})/messages")
MAX_BODY = 128 * 1024
# Sends wait for the disk, and those that wait together share one sync. Reads only compete.
THREADS = {"POST": 8, "GET": 3}


class Express:
    def __init__(self, usual: Application) -> None:
        self.usual = usual
        # Its own threads, so that a run of slow searches or uploads does not hold up talk.
        self.threads = {method: Threads(count, method) for method, count in THREADS.items()}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        route = ROUTE.fullmatch(scope["path"]) if scope.get("method") in THREADS else None
        if route is None:
            return await self.usual(scope, receive, send)

        first = await receive()
        reply = None
        if (
            first["type"] == "http.request"
            and not first.get("more_body")
            and len(first["body"]) <= MAX_BODY
        ):
            respond = partial(_respond, scope, first["body"], int(route[1]))
            reply = await self.threads[scope["method"]].run(respond)
        if reply is None:
            return await self.usual(scope, _starting_with(first, receive), send)

        status, headers, body = reply
        await send({"type": "http.response.start", "status": status, "headers": headers})
        return await send({"type": "http.response.body", "body": body})


def _respond(scope: Message, body: bytes, chat_id: int) -> Reply | None:
    """None for input that does not fit the schema: the usual way words that."""
    request = cast("ApiRequest", ASGIRequest(scope, BytesIO(body)))
    request_id.set(new_request_id())
    try:
        prepare(request)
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
    content = response.content
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    headers += [
        (b"content-length", b"%d" % len(content)),
        (b"x-content-type-options", b"nosniff"),
        (b"x-request-id", request_id.get().encode()),
    ]
    return response.status_code, headers, content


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
