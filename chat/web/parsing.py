"""Reads a JSON body, and refuses what could not be stored."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.parser import Parser

from chat.errors import Invalid
from chat.messages.compose import require_storable


def parse_json(body: bytes) -> Any:
    try:
        text = body.decode("utf-8-sig")
        value = json.loads(text)
        # Only an escape can carry a NUL or a lone surrogate this far.
        if "\\u" in text:
            _check_strings(value)
    except (ValueError, RecursionError) as error:
        raise Invalid(
            _("The body is not valid JSON in UTF-8: %(cause)s") % {"cause": error}, code="bad_json"
        ) from None
    return value


class JsonParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return parse_json(request.body)


def _check_strings(value: object) -> None:
    if isinstance(value, str):
        require_storable(value)
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_strings(part)
