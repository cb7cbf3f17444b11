"""Slack's `limit` and `cursor`. A cursor holds the last key of the page before."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from typing import TypeVar

from django.db.models import Model, QuerySet

from chat.errors import Invalid
from integrations.slack.controls import Json
from integrations.web_api.call import Call

Row = TypeVar("Row", bound=Model)

MAX_LIMIT = 1000


def limit_of(call: Call, default: int = 100) -> int:
    given = call.text("limit") or "0"
    if not re.fullmatch(r"[0-9]{1,18}", given):
        raise Invalid("`limit` must be a whole number.", code="invalid_limit")
    return min(int(given) or default, MAX_LIMIT)


def cursor_of(call: Call, form: str = r"[0-9]{1,14}") -> str:
    if not (given := call.text("cursor")):
        return ""
    with suppress(ValueError):
        if found := re.fullmatch(f"after:({form})", urlsafe_b64decode(given).decode()):
            return found[1]
    raise Invalid("`cursor` is not one that this method gave.", code="invalid_cursor")


def next_page(key: object) -> Json:
    """`key` is None after the last page."""
    cursor = "" if key is None else urlsafe_b64encode(f"after:{key}".encode()).decode()
    return {"response_metadata": {"next_cursor": cursor}}


def page_of(call: Call, rows: QuerySet[Row], default: int = 100) -> tuple[list[Row], Json]:
    limit = limit_of(call, default)
    found = list(rows.filter(pk__gt=int(cursor_of(call) or 0)).order_by("pk")[: limit + 1])
    return found[:limit], next_page(found[limit - 1].pk if len(found) > limit else None)
