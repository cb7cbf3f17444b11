"""Markdown for code, links and quotes, whatever they contain."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote as percent_encode

from chat.messages.plain import escape

_LINKABLE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_BREAKS_LINK = re.compile(r"[\s<>()\\`|]")
_BRACKET = re.compile(r"(\\.)|([\[\]])")
_QUOTED = re.compile(r"^> ?", re.MULTILINE)
_FENCE = re.compile(r"`{3,}(?=[^`]*$)")


def _fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])


def code(text: str) -> str:
    fence = _fence(text, 1)
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def code_block(text: str, language: str = "") -> str:
    fence = _fence(text, 3)
    return "\n".join([fence + re.sub(r"[^\w+#-]", "", language), text.strip("\n"), fence])


def link(url: str, label: str = "") -> str:
    """`label` is Markdown already. An address that is not safe to follow is shown as text."""
    if not _LINKABLE.match(url):
        return label or escape(url)
    target = _BREAKS_LINK.sub(lambda found: percent_encode(found[0]), url)
    if not label or label == url:
        return f"<{target}>"
    label = _BRACKET.sub(lambda found: found[1] or "\\" + found[2], label)
    return f"[{label}]({target})"


def quote(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n") if markdown)


def unquote(markdown: str) -> str:
    return _QUOTED.sub("", markdown)


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip())


def lines(parts: Iterable[str]) -> str:
    return "\n".join(part for part in parts if part)


def count_quotes(markdown: str) -> int:
    quoted = (not fence and line.startswith(">") for line, fence in _with_fences(markdown))
    return sum(is_quote for is_quote, _lines in groupby(quoted))


def open_fence(markdown: str) -> str:
    """The fence of a block of code that the text ends in without closing it."""
    return list(_with_fences(markdown))[-1][1]


def _with_fences(markdown: str) -> Iterator[tuple[str, str]]:
    """Each line, and the fence that is open after it."""
    fence = ""
    for line in markdown.split("\n"):
        if fence and line.startswith(fence):
            fence = ""
        elif not fence and (found := _FENCE.match(line)):
            fence = found[0]
        yield line, fence
