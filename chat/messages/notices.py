"""Records that the system writes. They hold a code and parameters, and are worded when read."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from chat.history.append import append
from chat.history.read import Entry
from chat.history.record import Body, Kind

Wording = Callable[[Mapping[str, Any]], str]

_wordings: dict[str, Wording] = {}


def register(code: str, wording: Wording) -> None:
    """`wording` gives Markdown in the active language; it passes names through `as_text`."""
    _wordings[code] = wording


def post(chat_id: int, code: str, params: dict[str, Any], *, client_id: str = "") -> Entry:
    return append(chat_id, Body(code=code, params=params), kind=Kind.NOTICE, client_id=client_id)


def words(body: Body) -> str:
    """A notice whose code has no wording shows its own text."""
    wording = _wordings.get(body.code)
    return wording(body.params) if wording else body.text


def as_text(value: str) -> str:
    """Escapes what Markdown would take for formatting."""
    return re.sub(r"([\\`*_~\[\]<>&|#])", r"\\\1", value)
