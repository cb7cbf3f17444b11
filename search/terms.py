"""What a message has to contain. A term is text, never a pattern."""

import re
from collections.abc import Collection, Iterator
from os.path import commonprefix
from typing import Protocol, Self

from emoji import is_emoji

from chat.messages import shortcodes
from search.text import LONGEST_WORD, SHORTEST_STEM, normal, stem

Span = tuple[int, int]
# One of these lists is all there, as parts of the normal text, in every message that matches.
Fragments = list[list[str]]

OPENING, CLOSING = '([{<"“„«‹¿¡', ')]}>"”“»›.,;:!?…。，'
HAS_LETTER = re.compile(r"[^\W_]")
# Between the words of a phrase: a link's address, then spaces, line breaks and punctuation.
GAP = r"(?:\]\([^)\s]{0,500}\))?\W*"


class Term(Protocol):
    fragments: Fragments

    def spans(self, text: str) -> Iterator[Span]:
        """Where it stands in a normal text."""


class Word:
    """Any part of a word, or another form of the whole word."""

    def __init__(self, typed: str) -> None:
        self.text = normal(bare(typed))
        self._stem = stem(self.text) if self.text.isalpha() else self.text
        # The forms of `company` and `hope` share less than their stems, `compani` and `hope`.
        shared = self._stem[:-1] if self._stem.endswith(("i", "e")) else self._stem
        start = commonprefix([self.text, shared])  # noqa: RUF071 (these are words)
        has_forms = self.text.isalpha() and len(start) >= SHORTEST_STEM
        self._start = start if has_forms else self.text
        self.fragments = [[self._start]]
        part = re.escape(self.text)
        self._part = re.compile(part)
        self._form = re.compile(rf"\b{start}[^\W\d]{{0,{LONGEST_WORD}}}" if has_forms else "(?!)")

    def spans(self, text: str) -> Iterator[Span]:
        if self._start in text:
            yield from (one.span() for one in self._part.finditer(text))
            yield from (one.span() for one in self._form.finditer(text) if self._is_form(one[0]))

    def _is_form(self, word: str) -> bool:
        return self.text not in word and stem(word) == self._stem


class Phrase:
    """These words in this order, whatever formatting or punctuation stands between them."""

    def __init__(self, typed: str) -> None:
        words = [normal(bare(word)) for word in typed.split() if HAS_LETTER.search(word)]
        words = words or [normal(typed)]
        self.fragments = [[part for word in words for part in word.split()]]
        self._pattern = re.compile(GAP.join(map(re.escape, words)))

    def spans(self, text: str) -> Iterator[Span]:
        return (one.span() for one in self._pattern.finditer(text))


class Emoji:
    """A message shows the same picture for `🎉` and for `:tada:`, so either finds both."""

    def __init__(self, spellings: Collection[str]) -> None:
        self.fragments = [[spelling] for spelling in spellings]
        self._pattern = re.compile("|".join(map(re.escape, spellings)))

    @classmethod
    def meant_by(cls, typed: str) -> Self | None:
        symbol = shortcodes.with_emoji(typed)
        if not is_emoji(symbol):
            return None
        shown = normal(symbol)
        named = [f":{name}:" for name, one in shortcodes.names().items() if normal(one) == shown]
        return cls(sorted({shown, *map(normal, [typed, *named])}))

    def spans(self, text: str) -> Iterator[Span]:
        return (one.span() for one in self._pattern.finditer(text))


def bare(typed: str) -> str:
    """Without the punctuation of the sentence around it, unless that is all there is."""
    return typed.lstrip(OPENING).rstrip(CLOSING) if HAS_LETTER.search(typed) else typed


def is_in(term: Term, text: str) -> bool:
    return any(term.spans(text))
