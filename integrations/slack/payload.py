"""A message as it is sent. Scripts build these by hand, and a wrong type must not lose an alert."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import inspect

from chat.errors import Invalid
from chat.messages.compose import storable
from integrations.slack.json_types import Content
from integrations.slack.length import MAX_TEXT


class Payload(Content):
    link_names: bool = False
    post_at: Any = None
    # Set here: some of it was too much to read.
    is_cut: bool = False


_PAYLOAD = inspect.type_info(Payload)
# Far more than can be shown is not worth converting. These are characters, in all.
_MOST_READ = 4 * MAX_TEXT
_ITEM_SIZE = 20
_SHORT_TEXT = 100
_SECONDS = r"\d{5,}(\.\d*)?"  # long enough not to be "18.30"


def read_json(body: bytes) -> dict[str, Any]:
    try:
        value = json.loads(body.decode("utf-8-sig"), strict=False)
    except ValueError as error:
        problem = f"The body is not valid JSON in UTF-8: {error}"
        raise Invalid(problem, code="invalid_json") from None
    if not isinstance(value, dict):
        raise Invalid("Expected `object` as the body.", code="json_not_object")
    return value


def payload_of(value: dict[str, Any]) -> Payload:
    if isinstance(value.get("text"), dict | list):
        raise Invalid("Expected `str` at `$.text`. Structured content goes in `blocks`.")
    fitter = _Fitter()
    return msgspec.convert(fitter.fit(value, _PAYLOAD) | {"is_cut": fitter.has_cut}, Payload)


def moment(post_at: Any) -> datetime | str | None:
    """Unix seconds as in Slack's API, or any time that a scheduled message takes."""
    if post_at is None or (isinstance(post_at, str) and not re.fullmatch(_SECONDS, post_at)):
        return post_at or None
    try:
        return datetime.fromtimestamp(float(post_at), UTC)
    except (TypeError, ValueError, OverflowError, OSError) as error:
        raise Invalid("`post_at` is not a time in Unix seconds.", code="invalid_time") from error


class _Fitter:
    def __init__(self) -> None:
        self.has_cut = False
        self._room = _MOST_READ

    def fit(self, value: Any, shape: inspect.Type) -> Any:
        """`value` as the type that Slack documents, or None where it cannot stand for one."""
        match shape, value:
            case _, None:
                return None
            case inspect.UnionType(types), _:
                structs = [each for each in types if isinstance(each, inspect.StructType)]
                return self.fit(
                    value, (structs if structs and isinstance(value, dict) else types)[0]
                )
            case inspect.StructType(fields=fields), dict():
                given = (each for each in fields if each.name in value)
                fitted = {each.name: self.fit(value[each.name], each.type) for each in given}
                return {name: part for name, part in fitted.items() if part is not None}
            case inspect.StructType(), str():
                return self.fit({"text": value, "value": value}, shape)
            case inspect.ListType(item_type), _:
                return self._items(_as_list(value), item_type)
            case inspect.StrType(), _:
                return self._text(value)
            case inspect.BoolType() | inspect.IntType(), _:
                with suppress(msgspec.ValidationError):
                    kind = bool if isinstance(shape, inspect.BoolType) else int
                    return msgspec.convert(value, kind, strict=False)
        return value if isinstance(shape, inspect.AnyType) else None

    def _items(self, values: list[Any], shape: inspect.Type) -> list[Any]:
        items = []
        for value in values:
            self._room -= _ITEM_SIZE
            if self._room < 0:
                self.has_cut = True
                break
            if (item := self.fit(value, shape)) is not None:
                items.append(item)
        return items

    def _text(self, value: Any) -> str:
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        kept = text[: max(min(self._room, _MOST_READ // 3), _SHORT_TEXT)]
        self._room -= len(kept)
        self.has_cut |= len(kept) < len(text)
        return storable(kept)


def _as_list(value: Any) -> list[Any]:
    """Slack's Web API takes `attachments` and `blocks` as strings of JSON, and so do we."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value, strict=False)
    return value if isinstance(value, list) else [value] if isinstance(value, dict) else []
