"""Colours for the bars of a message's quotes, as a webhook's attachments bring them."""

import re
from itertools import chain, repeat

_COLORS = ("red", "yellow", "green", "blue", "purple")
_QUOTE_TAG = re.compile(r"<(/?)blockquote")


def with_quote_colors(html: str, colors: object) -> str:
    """`colors` has an item for each outermost quote. It may come from an export, so may be junk."""
    if not isinstance(colors, list):
        return html
    remaining, depth = chain(colors, repeat("")), 0

    def colored(tag: re.Match[str]) -> str:
        nonlocal depth
        depth += -1 if tag[1] else 1
        color = next(remaining) if depth == 1 and not tag[1] else ""
        return f'{tag[0]} data-color="{color}"' if color in _COLORS else tag[0]

    return _QUOTE_TAG.sub(colored, html)
