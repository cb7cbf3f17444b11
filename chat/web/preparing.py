"""What Django does before any view, for `express`: a sixth of a send, unless it is remembered."""

import threading
from functools import lru_cache

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.http import HttpRequest
from django.utils import translation

DECIDING_HEADERS = ("HTTP_HOST", "SERVER_NAME", "SERVER_PORT", "HTTP_ACCEPT_LANGUAGE")


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.database = connections[DEFAULT_DB_ALIAS]
        self.language = ""


_this_thread = _ThisThread()


def prepare(request: HttpRequest) -> None:
    """Drops a broken MySQL connection, checks the host name and sets the language."""
    _this_thread.database.close_if_unusable_or_obsolete()
    headers = tuple(map(request.META.get, DECIDING_HEADERS))
    language = _check(headers, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
    if language != _this_thread.language:
        translation.activate(language)
        _this_thread.language = language


@lru_cache(maxsize=256)
def _check(headers: tuple[str | None, ...], chosen_language: str) -> str:
    """Raises for a host that is not allowed, and otherwise gives the language."""
    request = HttpRequest()
    request.META = {
        name: value for name, value in zip(DECIDING_HEADERS, headers, strict=True) if value
    }
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen_language}
    request.get_host()
    return translation.get_language_from_request(request)
