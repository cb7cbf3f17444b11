"""Either format as HTML, as a line of plain text, or as the names that it holds."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import msgspec
from cachetools import LRUCache, cached

from chat.history.record import Format
from chat.messages.rendering import dialect, markdown
from chat.messages.rendering.budget import MESSAGE_STEPS, QUOTE_STEPS, Budget
from chat.messages.rendering.inline import NAME_MARK, escaped, unescaped
from chat.models.validators import USERNAME
from chat.turns import yielding_turn

TAG = re.compile(r"(<[^>]*>)")
MENTION = re.compile(rf"(?<![\w@/.-])@({USERNAME})")

# As JSON, a text and its HTML take at most this many times the text's bytes, or else this many.
MAX_GROWTH, ALWAYS_ALLOWED = 9, 1500
NAME_BYTES = 60
EXCERPT_LENGTH, EXCERPT_SOURCE = 160, 1000
SHORT_TEXT, CACHED_SHORT_TEXTS, CACHED_CHARACTERS = 400, 16_000, 16_000_000

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
# A quote takes its direction from its first paragraph only if that has none of its own.
_DIRECTED = ("p", "div", "ul", "ol", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_CONTROL_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"}


class _Parsed(NamedTuple):
    # HTML and names in turn.
    parts: list[str]
    is_whole: bool


def render(
    text: str,
    format: Format,
    references: Mapping[str, tuple[str, str]] = {},
    *,
    is_comment: bool = False,
) -> str:
    """`references` has the tags to put around each case-folded `@name` and `#name`.

    The comment on a forwarded message leaves most of the budget to that message."""
    parts = _parsed(text, format, QUOTE_STEPS if is_comment else MESSAGE_STEPS).parts
    if len(parts) == 1:
        return parts[0]
    parts = parts.copy()
    parts[1::2] = [name.join(references.get(name.casefold(), ("", ""))) for name in parts[1::2]]
    return "".join(parts)


def excerpt(text: str, format: Format) -> str:
    """Its start, on one line and without markers."""
    return _excerpt(text[:EXCERPT_SOURCE], format)


def without_tags(html: str) -> str:
    """For HTML that `render` made."""
    return unescaped(TAG.sub("", html))


def names_in(text: str, format: Format) -> set[str]:
    """Each `@name` and `#name` outside code and links, case-folded."""
    if "@" not in text and "#" not in text:
        return set()
    parsed = _parsed(text, format, MESSAGE_STEPS)
    # Rather one mention too many than somebody not told.
    unparsed = [] if parsed.is_whole else [f"@{name}" for name in MENTION.findall(text)]
    return {name.casefold() for name in parsed.parts[1::2] + unparsed}


def _parsed(text: str, format: Format, steps: int) -> _Parsed:
    return (_parse_short if len(text) <= SHORT_TEXT else _parse_long)(text, format, steps)


def _parse(text: str, format: Format, steps: int = MESSAGE_STEPS) -> _Parsed:
    with yielding_turn() if len(text) >= EXCERPT_SOURCE else nullcontext():
        return _to_parts(text, format, steps)


def _to_parts(text: str, format: Format, steps: int) -> _Parsed:
    budget = Budget(steps)
    source = text.replace("\r\n", "\n").replace("\r", "\n").replace(NAME_MARK, "\ufffd")
    html = (dialect if format == "chat" else markdown).to_html(source, budget)
    if html and not text.isascii() and _RIGHT_TO_LEFT.search(text):
        html = _with_directions(html)
    if html is not None and _is_small_enough(text, html):
        return _Parsed(html.split(NAME_MARK), budget.left >= 0)
    html = f'<p class="spaced">{escaped(source)}</p>\n'
    if not _is_small_enough(text, html):  # JSON spends six bytes on a control character.
        html = html.translate(_CONTROL_PICTURES)
    return _Parsed([html], is_whole=False)


_parse_short = lru_cache(CACHED_SHORT_TEXTS)(_parse)
_long_texts: LRUCache[object, _Parsed] = LRUCache(
    CACHED_CHARACTERS, getsizeof=lambda parsed: sum(map(len, parsed.parts)) + 60 * len(parsed.parts)
)
_parse_long = cached(_long_texts, lock=Lock())(_parse)


@lru_cache(4096)
def _excerpt(text: str, format: Format) -> str:
    html = "".join(_parse(text, format, QUOTE_STEPS).parts).replace("<li", " <li")
    return " ".join(without_tags(html).split())[:EXCERPT_LENGTH]


def _with_directions(html: str) -> str:
    for tag in _DIRECTED:
        html = html.replace(f"<{tag} ", f'<{tag} dir="auto" ').replace(
            f"<{tag}>", f'<{tag} dir="auto">'
        )
    html = html.replace('<blockquote dir="auto">\n<p dir="auto"', '<blockquote dir="auto">\n<p')
    return html.replace("<pre ", '<pre dir="ltr" ').replace("<code>", '<code dir="ltr">')


def _is_small_enough(text: str, html: str) -> bool:
    size = len(msgspec.json.encode((text, html))) + html.count(NAME_MARK) // 2 * NAME_BYTES
    return size <= ALWAYS_ALLOWED or size <= MAX_GROWTH * len(text.encode())
