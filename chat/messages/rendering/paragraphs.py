"""Text that is no list, table, quote or code. Its lines and spaces stay as they are."""

import re

from chat.messages.rendering.budget import Budget
from chat.messages.rendering.inline import formatted, verbatim

_BLANK_LINE = re.compile(r"\n(?<!\n\n)\n")
# The rule of a table that a terminal has drawn.
_DRAWN_RULE = re.compile(r"\+--+\+|--\+--|──[┬┼┴┐┤┘]")
_SPACING = ("  ", "\t", "\n ", " \n")


def element(tag: str, text: str, budget: Budget, inner: str = "") -> str:
    """A `p` is split at blank lines. `inner` is HTML that follows the text."""
    if ("--" in text or "──" in text) and _DRAWN_RULE.search(text):
        opening, html = f'<{tag} class="spaced drawn" tabindex="0">', verbatim(text, budget)
    else:
        is_spaced = text.startswith(" ") or any(map(text.__contains__, _SPACING))
        opening = f'<{tag} class="spaced">' if is_spaced else f"<{tag}>"
        html = formatted(text, budget)
    if "\n" in html:
        parts = _BLANK_LINE.split(html) if tag == "p" else [html]
        # The class hides each `br`, which is there for readers that lack our styles.
        html = f"</p>\n{opening}".join([part.replace("\n", "<br />\n") for part in parts])
    return f"{opening}{html}{inner}</{tag}>"


def between_blocks(lines: str, budget: Budget) -> str:
    """Not a `p`, around which a copy would gain blank lines."""
    # A browser drops the last line of an element if it is empty.
    return element("div", lines + "\n" if lines[-1:] in {"", "\n"} else lines, budget)
