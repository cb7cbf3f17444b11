"""Matching words in any letter case and script. A term is text, never a pattern."""

import re
from collections.abc import Sequence
from html import escape, unescape

from chat.messages.rendering.render import TAG

# Letters that count as one, beyond their upper and lower case.
ALIKE = ("её", "σς", "iıİ")
UTF8_LEAD_BYTES = bytes(range(0xC0, 0x100))


class Terms:
    def __init__(self, words: Sequence[str]) -> None:
        patterns = [_pattern(word) for word in sorted(words, key=len, reverse=True)]
        self._each = [re.compile(pattern) for pattern in patterns]
        self._any = re.compile(f"({'|'.join(patterns) or '(?!)'})")
        longest = max(words, key=len, default="")
        self._table = _byte_table(longest)
        self._needle = self._fold(longest.encode())

    def all_in(self, text: str) -> bool:
        return all(term.search(text) for term in self._each)

    def may_be_in(self, stored: bytes) -> bool:
        """Rules out most records, or a whole batch, ten times faster than decoding them would."""
        return self._needle in self._fold(stored)

    def highlight(self, html: str) -> str:
        parts = TAG.split(html)
        parts[::2] = map(self._marked, parts[::2])
        return "".join(parts)

    def _marked(self, escaped: str) -> str:
        pieces = [escape(piece) for piece in self._any.split(unescape(escaped))]
        pieces[1::2] = (f"<mark>{hit}</mark>" for hit in pieces[1::2])
        return "".join(pieces)

    def _fold(self, utf8: bytes) -> bytes:
        return utf8.translate(self._table, UTF8_LEAD_BYTES)


def _spellings(character: str) -> set[str]:
    cases = {character, character.lower(), character.upper()}
    letters = cases.union(*(group for group in ALIKE if cases & set(group)))
    spellings = {case for letter in letters for case in (letter, letter.lower(), letter.upper())}
    width = len(_tail(character))
    return {one for one in spellings if len(one) == 1 and len(_tail(one)) == width}


def _tail(character: str) -> bytes:
    return character.encode().translate(None, UTF8_LEAD_BYTES)


def _pattern(word: str) -> str:
    return "".join(f"[{re.escape(''.join(sorted(_spellings(one))))}]" for one in word)


def _byte_table(word: str) -> bytes:
    """Maps the bytes of all spellings of each letter to the same values."""
    table = bytes(range(256))
    for character in set(word):
        for spelling in _spellings(character):
            for ours, theirs in zip(_tail(character), _tail(spelling), strict=True):
                table = table.replace(table[theirs : theirs + 1], table[ours : ours + 1])
    return table
