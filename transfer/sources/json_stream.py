"""JSON read piece by piece, so that memory does not grow with the file."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ijson

from chat.errors import Invalid
from transfer.sources.archive import Archive

Advance = Callable[[int], None]

_ESCAPE = re.compile(r"\\\\|\\x([01][0-9A-F])")


class JsonFile:
    """What ijson reads from: UTF-8 without a byte-order mark."""

    def __init__(self, text: io.TextIOWrapper, advance: Advance | None) -> None:
        self._text = text
        self._advance = advance
        self._head = text.read(4096).lstrip()
        self.first_character = self._head[:1]

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        text = self._head or self._text.read(size)
        self._head = ""
        chunk = self._with_json_escapes(text).encode()
        if self._advance:
            self._advance(len(chunk))
        return chunk

    def _with_json_escapes(self, text: str) -> str:
        r"""Telegram Desktop writes a control character as `\x1B`, which JSON does not have."""
        parts = [text]
        while "\\" in parts[-1][-3:]:  # An escape must not be cut in two.
            parts.append(self._text.read(64))
        text = "".join(parts)
        if "\\x" not in text:
            return text
        return _ESCAPE.sub(lambda found: rf"\u00{found[1]}" if found[1] else found[0], text)


@contextmanager
def open_json(archive: Archive, name: str, advance: Advance | None = None) -> Iterator[JsonFile]:
    try:
        with io.TextIOWrapper(archive.open(name), encoding="utf-8-sig", newline="") as text:
            yield JsonFile(text, advance)
    except UnicodeDecodeError as error:
        raise Invalid(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
    except ijson.JSONError as error:
        cause = " ".join(str(error).replace("(right here) ------^", "").split())
        raise Invalid(f"{name} is not valid JSON, or was cut short: {cause}") from error


def list_items(archive: Archive, name: str, advance: Advance | None = None) -> Iterator[Any]:
    """The items of a file that holds one list. An empty file has none."""
    with open_json(archive, name, advance) as file:
        if file.first_character == "[":
            yield from ijson.items(file, "item", use_float=True)
        elif file.first_character:
            raise Invalid(
                f"{name} should hold a JSON list, but starts with {file.first_character!r}."
            )
