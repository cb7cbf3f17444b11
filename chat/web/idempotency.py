"""Makes every form, and every request with an `Idempotency-Key`, safe to repeat.

A repetition is the same request, byte for byte, from the same caller. It waits for the first one,
and if that succeeded, it gets the same answer and does nothing. A form needs no key of its own:
Django masks the CSRF token anew for each page that it renders.
"""

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

import msgspec
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from redis import RedisError

from chat.accounts.pages.forms import PageWithSecret
from chat.errors import Conflict
from chat.storage.locks import Lock
from chat.storage.receipts import Receipt, supersede
from chat.web.error_responses import error_response
from chat.web.middleware import View

KEY_HEADER = "HTTP_IDEMPOTENCY_KEY"
WAIT_SECONDS = 15
# After this long, a request whose process was killed can be made again.
RUNNING_SECONDS = 60
REFUSALS = {
    "in_progress": _("This is still being done. Try again in a moment."),
    "already_done": _("This was done earlier, and has not been done again."),
}


class Reply(msgspec.Struct, array_like=True):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


def answer_repeats(get_response: View) -> View:
    """Middleware. It stands outside the session's, so that a repeated login gets its cookies."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not _has_key(request):
            return get_response(request)
        cookies = dict(request.COOKIES)
        receipt = _receipt(request, cookies)
        lock = Lock(f"request:{receipt.name}", seconds=RUNNING_SECONDS)
        # A frozen Redis must fail a read first: on waking it would grant the lock, to nobody.
        lock.holder()
        if not lock.acquire(wait=WAIT_SECONDS):
            return _refuse(request, "in_progress")
        try:
            done, reply = receipt.read()
            if done:
                return _replay(reply) if reply else _refuse(request, "already_done")
            response = get_response(request)
            if isinstance(response, HttpResponse) and _succeeded(request, response):
                with suppress(RedisError):  # It is done, and the caller must hear so.
                    _remember(request, cookies, response)
            return response
        finally:
            with suppress(RedisError):
                lock.release()

    return middleware


def _has_key(request: HttpRequest) -> bool:
    if request.method in {"GET", "HEAD", "OPTIONS"}:
        return False
    return bool(request.META.get(KEY_HEADER)) or (
        request.content_type == "application/x-www-form-urlencoded"
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _receipt(request: HttpRequest, cookies: Mapping[str, str]) -> Receipt:
    header = request.META.get
    caller = [cookies.get(settings.SESSION_COOKIE_NAME), cookies.get(settings.CSRF_COOKIE_NAME)]
    # An upload's boundary differs each time that it is sent.
    is_upload = request.content_type == "multipart/form-data"
    body = header("CONTENT_LENGTH") if is_upload else request.body
    asked = [header(KEY_HEADER), request.method, request.get_full_path(), body]
    return Receipt(_digest(header("HTTP_AUTHORIZATION"), *caller, *asked))


def _succeeded(request: HttpRequest, response: HttpResponse) -> bool:
    if KEY_HEADER in request.META:
        return response.status_code < HTTPStatus.BAD_REQUEST
    if response.status_code != HTTPStatus.FOUND:
        return isinstance(response, PageWithSecret)  # Any other page shows the form's errors.
    flashes = list(messages.get_messages(request))
    return not flashes or flashes[-1].level != messages.ERROR


def _remember(request: HttpRequest, cookies: dict[str, str], response: HttpResponse) -> None:
    changed = {name: cookie.value for name, cookie in response.cookies.items()}
    # The browser may or may not have taken the new cookies by the time that it repeats itself.
    cookies_after = {name: value for name, value in (cookies | changed).items() if value}
    either = (_receipt(request, one) for one in (cookies, cookies_after))
    receipts = list({receipt.name: receipt for receipt in either}.values())
    set_cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    reply = Reply(response.status_code, dict(response.items()), set_cookies, response.content)
    for receipt in receipts:
        receipt.keep(msgspec.msgpack.encode(reply))
    if response.status_code == HTTPStatus.FOUND:
        # Whoever saves A, saves B, goes back and saves A again means it.
        supersede(_digest(cookies_after.get(settings.CSRF_COOKIE_NAME)), receipts)


def _replay(stored: bytes) -> HttpResponse:
    reply = msgspec.msgpack.decode(stored, type=Reply)
    headers = reply.headers | {"Idempotent-Replayed": "true"}
    response = HttpResponse(reply.content, status=reply.status, headers=headers)
    for cookie in reply.cookies:
        response.cookies.load(cookie)
    return response


def _refuse(request: HttpRequest, code: str) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        return error_response(request, Conflict(str(REFUSALS[code]), code=code))


def _digest(*parts: str | bytes | None) -> bytes:
    return salted_hmac("chat.receipt", msgspec.msgpack.encode(parts), algorithm="sha256").digest()
