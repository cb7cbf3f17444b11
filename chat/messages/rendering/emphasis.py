"""Decides which `*`, `_` and `~` were plainly meant as bold, italic or struck."""

import re
from typing import NamedTuple

from chat.messages.rendering.budget import Budget

TAGS = {
    "*": ("<em>", "</em>"),
    "_": ("<em>", "</em>"),
    "**": ("<strong>", "</strong>"),
    "***": ("<em><strong>", "</strong></em>"),
    "~~": ("<s>", "</s>"),
}
_BEFORE_SINGLE, _BEFORE_DOUBLE = "([\"'", "([\"'/-:;,.!?>|+"
_AFTER_SINGLE = re.compile(r"""[,;:!?)\]"'*_~]|[.-](?![^\W_])""")
_WORD = re.compile(r"[^\W_]|[^\x00-\x7f]")


class Opener(NamedTuple):
    # Which piece holds it, and where it stands in the text.
    piece: int
    start: int
    end: int


class Emphasis:
    """Adds each marker to `pieces` as typed, and turns it into a tag once its partner comes."""

    def __init__(self, text: str, pieces: list[str], budget: Budget) -> None:
        self._text, self._pieces, self._budget = text, pieces, budget
        self._open: dict[str, Opener] = {}

    @property
    def open_characters(self) -> str:
        return "".join(self._open)

    def add(self, start: int, end: int) -> None:
        marker, opened = self._text[start:end], self._open
        if marker == "***" and marker not in opened and {"*", "**"} <= opened.keys():
            inner = start + (1 if opened["*"].piece > opened["**"].piece else 2)
            self.add(start, inner)
            self.add(inner, end)
        elif marker not in TAGS or not self._close(marker, start, end):
            # A spare piece, in case one part of `***` closes before the other.
            self._pieces += ("", marker)
            if marker in TAGS and self._opens(marker, start, end):
                opened[marker] = Opener(len(self._pieces) - 1, start, end)

    def _close(self, marker: str, start: int, end: int) -> bool:
        key = "***" if marker not in self._open and marker[0] == "*" else marker
        if key not in self._open or self._text[start - 1].isspace():
            return False
        opener = self._open.pop(key)
        if not self._encloses(marker, opener, start, end):
            self._budget.spend(4)  # It is now tried as an opener too.
            return False
        self._open = {name: one for name, one in self._open.items() if one.piece < opener.piece}
        self._pieces[opener.piece], closing = TAGS[marker]
        self._pieces.append(closing)
        if rest := key.removesuffix(marker):
            self._pieces[opener.piece - 1] = rest
            self._open[rest] = opener._replace(piece=opener.piece - 1)
        return True

    def _opens(self, marker: str, start: int, end: int) -> bool:
        before, after = self._text[start - 1 : start], self._text[end : end + 1]
        if not after.strip() or (len(marker) == 1 and after in ".,;:/\\)]}="):
            return False
        if before == after and after in "\"'":  # the marker itself, in quotes
            return False
        return (
            is_boundary(before)
            or before in (_BEFORE_SINGLE if len(marker) == 1 else _BEFORE_DOUBLE)
            or any(opener.end == start for opener in self._open.values())
        )

    def _encloses(self, marker: str, opener: Opener, start: int, end: int) -> bool:
        inside, after = self._text[opener.end : start], self._text[end : end + 1]
        if not inside or inside[-1] in "([{\\" or "\n\n" in inside:
            return False
        if marker != "**" and not _WORD.search(inside):
            return False
        if len(marker) > 1:
            return _is_double(inside, after)
        if "\n" in inside or (marker == "_" and "_" in inside) or self._is_pattern(opener, start):
            return False
        if "://" not in inside and (";" in inside or "=" in inside):  # a statement
            return False
        return _is_balanced(inside) and bool(
            is_boundary(after) or _AFTER_SINGLE.match(self._text, end)
        )

    def _is_pattern(self, opener: Opener, closer: int) -> bool:
        """As in `'*.log*'`, `*a/*` or a shell's `*a*)`."""
        text, after = self._text, self._text[closer + 1 : closer + 2]
        if after in {'"', "'"}:
            is_quoted = text[opener.start - 1 : opener.start] == after
            return is_quoted or text.count(after, opener.end, closer) % 2 == 1
        return text[closer - 1] == "/" or (after == ")" and text.find("(", 0, opener.start) < 0)


def is_boundary(character: str) -> bool:
    """The text's edge, a space, a sign beyond ASCII, or a script that is written without spaces."""
    if character.isascii():
        return not character.strip()
    return not character.isalnum() or "\u2e80" <= character <= "\ud7af" or "ก" <= character <= "๛"


def _is_double(inside: str, after: str) -> bool:
    # A pattern of paths, or the start of a comment.
    if (inside[0] == "/" and "/" in {inside[-1], after}) or inside[-2:] in {" /", "\n/"}:
        return False
    if is_boundary(after) or after in ".,;:!?":
        return True
    if after.isalnum():
        ends_a_phrase = inside[-1] == ":" or (inside[-1] in ".!?" and after.isalpha())
        return ends_a_phrase or (inside + after).isalpha()
    return _is_balanced(inside)


def _is_balanced(text: str) -> bool:
    for opening, closing in ("()", "[]", "{}"):
        if (opening in text or closing in text) and (
            text.count(opening) != text.count(closing) or text.find(opening) > text.find(closing)
        ):
            return False
    return True
