"""What is formatted within a line: code, links, emphasis, emoji and names."""

import re
from html import escape

from chat.messages import shortcodes
from chat.messages.rendering import links
from chat.messages.rendering.budget import Budget
from chat.messages.rendering.emphasis import Emphasis, is_boundary
from chat.models.validators import USERNAME

# Stands on both sides of an `@name` or `#name`, until it is known what that refers to.
NAME_MARK = "\x00"

# Each alternative starts with a plain character, which lets `re` skip ahead quickly.
ADDRESS_OR_NAME = rf"""
    :(?P<scheme>//) | {links.DOMAIN_ENDING}(?P<domain>) | @(?<=[^\W_]@)(?P<mail>)
  | @(?<![\w@/.-]@)(?P<person>{USERNAME}) | @(?<=(?<!\w)_@)(?P<italic_person>{USERNAME})
  | \#(?<![\w&/\#]\#)(?P<channel>\w(?:[\w-]*\w)?)(?!\w|://)
"""
_IN_VERBATIM = re.compile(ADDRESS_OR_NAME, re.VERBOSE)
_MARKUP = re.compile(
    rf"""
    {ADDRESS_OR_NAME}
  | \*(?P<stars>\**) | ~(?P<tildes>~+) | _(?:(?<![^\W_]_)|(?![^\W_]))(?P<underscores>_*)
  | `(?<!``)(?P<ticks>`{{0,2}})(?!`)(?P<code>.+?)(?<!`)`(?P=ticks)(?!`)
  | \[(?P<label>[^\[\]\n]*(?:\[[^\[\]\n]*\][^\[\]\n]*)*)\]\((?={links.SAFE_TARGET})
  | :(?P<emoji>[a-z0-9_+-]{{1,60}}(?:::skin-tone-\d)?):(?![^\W_]|:[^\W_]+(?![\w:]))
  | \n(?P<indented>(?:[ ]{{4}}|[ ]{{0,3}}\t).*)
    """,
    re.VERBOSE,
)
_INDENTED = re.compile(r"(?: {4}| {0,3}\t).*")


def formatted(text: str, budget: Budget) -> str:
    """A deeply indented line is pasted code, and keeps its markers."""
    if not _MARKUP.search(text):
        return escaped(text)
    if first := _INDENTED.match(text):
        return verbatim(first[0], budget) + _Inline(text[first.end() :], budget).html(_MARKUP)
    return _Inline(text, budget).html(_MARKUP)


def verbatim(text: str, budget: Budget) -> str:
    """Every character stays. Addresses and names still become links and mentions."""
    return _Inline(text, budget).html(_IN_VERBATIM)


def escaped(text: str) -> str:
    return escape(text, quote=False)


def unescaped(html: str) -> str:
    """`html.unescape` makes a call for each reference. These are all that a message's HTML has."""
    html = html.replace("&quot;", '"').replace("&#x27;", "'")
    return html.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


class _Inline:
    def __init__(self, text: str, budget: Budget, *, in_link: bool = False) -> None:
        self.text, self.budget, self.in_link = text, budget, in_link
        self.pieces: list[str] = []
        self.emphasis = Emphasis(text, self.pieces, budget)
        # How much of the text the pieces hold, and up to where no link can be closed.
        self.done = self.unclosed_until = 0

    def html(self, pattern: re.Pattern[str]) -> str:
        at = 0
        while (found := pattern.search(self.text, at)) and self.budget.spend(4):
            self._take(found)
            at = max(self.done, found.start() + 1)
        return "".join(self.pieces) + escaped(self.text[self.done :])

    def _take(self, found: re.Match[str]) -> None:
        match found.lastgroup:
            case "stars" | "tildes" | "underscores":
                self.budget.spend(3)
                self._put(*found.span(), "")
                self.emphasis.add(*found.span())
            case "code":
                self._code(found)
            case "emoji":
                self._emoji(found)
            case "indented":
                self._put(*found.span(), verbatim(found[0], self.budget))
            case _ if self.in_link:
                pass
            case "label":
                self._labelled_link(found)
            case "scheme" | "domain" | "mail":
                self._address(found.start())
            case _:
                name = found[0].rstrip("_" if "_" in self.emphasis.open_characters else "")
                self._put(found.start(), found.start() + len(name), NAME_MARK + name + NAME_MARK)

    def _put(self, start: int, end: int, html: str) -> None:
        self.pieces.append(escaped(self.text[self.done : start]) + html)
        self.done = end

    def _code(self, found: re.Match[str]) -> None:
        code, before = found["code"], self.text[found.start() - 1 : found.start()]
        # A backtick also serves as an apostrophe, and as an opening quotation mark.
        is_apostrophe = before.isalnum() and not is_boundary(before) and code[0].isalpha()
        is_quotation = code[-1] == " " and code[0] != " " and code.count("'") % 2
        if is_apostrophe or is_quotation or before == "\\" or not code.strip():
            return
        if found["ticks"] and code.startswith(" `") and code.endswith(" "):
            code = code[1:-1]
        self._put(*found.span(), f"<code>{escaped(code)}</code>")

    def _emoji(self, found: re.Match[str]) -> None:
        before = self.text[found.start() - 1 : found.start()] if found.start() > self.done else ""
        is_apart = is_boundary(before) or before in "(\"'.,!?" or not before.isascii()
        if is_apart and found["emoji"].partition(":")[0] in shortcodes.names():
            self._put(*found.span(), shortcodes.to_emoji(found["emoji"]))

    def _labelled_link(self, found: re.Match[str]) -> None:
        start = found.end()
        is_index = self.text[start] == "/" and self.text[: found.start()][-1:].isalnum()
        if is_index or start < self.unclosed_until or not found["label"].strip():
            return
        end = links.target_end(self.text, start, self.budget)
        if self.text[end : end + 1] == ")" and end > start and self.budget.spend(6):
            label = _Inline(found["label"], self.budget, in_link=True).html(_MARKUP)
            self._put(found.start(), end + 1, links.anchor(self.text[start:end], label))
        else:
            self.unclosed_until = end

    def _address(self, at: int) -> None:
        self.budget.spend(6)
        markers = self.emphasis.open_characters
        if link := links.around(self.text, at, self.done, markers, self.budget):
            label = escaped(self.text[link.start : link.end])
            self._put(link.start, link.end, links.anchor(link.target, label))
