"""The chat's own dialect, in which what is not plainly formatting stays as it was typed."""

import re
from collections.abc import Iterator

from chat.messages.rendering import tables
from chat.messages.rendering.budget import Budget
from chat.messages.rendering.fences import Fences
from chat.messages.rendering.lists import Lists
from chat.messages.rendering.paragraphs import between_blocks, element

MAX_QUOTE_DEPTH = 4

# A list takes in the indented and `+` lines around it: with them it is YAML or a diff.
_BLOCK = re.compile(
    r"""
    ^(?:
        (?P<quote>>[ ].*(?:\n>(?:[ ].*)?$)*)
      | [ \t]*(?P<fence>```+)
      | (?P<table>(?=[^|\n]*\|).*\n(?=[^|\n]*\|)(?=[ |:]*-)[-|: ]+$(?:\n(?=[^|\n]*\|).*)*)
      | (?P<list>(?:[-+]|[0-9]+\.|@@)[ ].*(?:\n(?![ \t]*```)(?:[-+ \t]|[0-9]+\.[ ]).*)*)
    ) | (?P<late_fence>```+)
    """,
    re.MULTILINE | re.VERBOSE,
)
_QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)


def to_html(text: str, budget: Budget, depth: int = 0) -> str:
    text = text.strip("\n")
    parts, done = [], 0
    for start, end, html in _blocks(text, budget, depth):
        if start > done:
            parts.append(between_blocks(text[done:start].removesuffix("\n"), budget))
        parts.append(html)
        done = end + (text[end : end + 1] in {"\n", " "})
    if rest := text[done:]:
        parts.append(between_blocks(rest, budget) if parts else element("p", rest, budget))
    return "".join(part + "\n" for part in parts)


def _blocks(text: str, budget: Budget, depth: int) -> Iterator[tuple[int, int, str]]:
    at, fences, lists = 0, Fences(text, budget), Lists(budget)
    if "\n" not in text and "```" not in text and text[:1].isalpha():  # as most messages are
        return
    while (found := _BLOCK.search(text, at)) and budget.spend(15):
        html, at = "", found.end()
        match found.lastgroup:
            case "quote" if depth < MAX_QUOTE_DEPTH and found[0].strip("> \n"):
                budget.spend(found[0].count("\n") // 2)
                inner = to_html(_QUOTE_MARK.sub("", found[0]), budget, depth + 1)
                html = f"<blockquote>\n{inner}</blockquote>"
            case "fence" | "late_fence" as kind:
                html, at = fences.block(*found.span(kind), starts_line=kind == "fence")
            case "table":
                html = tables.block(found[0], budget)
            case "list":
                html = lists.block(found[0])
        if html:
            yield found.start(), at, html
