"""Marks what matched in a message's HTML."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from html import escape, unescape
from itertools import accumulate, islice

from chat.messages.rendering.render import TAG
from search.terms import Term, is_in
from search.text import normal

# These bound the work, and the size of the result.
MOST_MARKS, MARKED_CHARACTERS = 50, 10_000
OVERLAP = 500

_normal_letter = lru_cache(maxsize=4096)(normal)


def highlighted(html: str, terms: Sequence[Term]) -> str:
    """Looks at the text without its tags, so a phrase is marked across formatting too."""
    parts = TAG.split(html)
    pieces = list(map(unescape, parts[::2]))
    marked = _first_places("".join(pieces), terms)
    start = 0
    for number, piece in enumerate(pieces):
        end = start + len(piece)
        own = [(max(a, start), min(b, end)) for a, b in marked if a < end and b > start]
        if own and piece.strip():
            parts[2 * number] = _with_marks(piece, [(a - start, b - start) for a, b in own])
        start = end
    return "".join(parts)


def _first_places(text: str, terms: Sequence[Term]) -> list[tuple[int, int]]:
    """Those in the first stretch that has any. Stretches overlap, so that no match is cut."""
    for start in range(0, max(len(text) - OVERLAP, 1), MARKED_CHARACTERS - OVERLAP):
        stretch = text[start : start + MARKED_CHARACTERS]
        normal_text = normal(stretch)
        if any(is_in(term, normal_text) for term in terms):
            return [(start + a, start + b) for a, b in _marked_places(stretch, terms)]
    return []


def _marked_places(text: str, terms: Sequence[Term]) -> list[tuple[int, int]]:
    """In order, and merged where they touch."""
    letters = list(map(_normal_letter, text))
    ends, normal_text = list(accumulate(map(len, letters))), "".join(letters)
    spans = (span for term in terms for span in islice(term.spans(normal_text), MOST_MARKS))
    places: list[tuple[int, int]] = []
    for low, high in sorted(span for span in spans if span[0] < span[1])[:MOST_MARKS]:
        start, end = bisect_right(ends, low), bisect_left(ends, high) + 1
        if places and start <= places[-1][1]:
            start, end = places[-1][0], max(end, places.pop()[1])
        places.append((start, end))
    return places


def _with_marks(text: str, places: Sequence[tuple[int, int]]) -> str:
    html, done = [], 0
    for start, end in places:
        html += [escape(text[done:start]), f"<mark>{escape(text[start:end])}</mark>"]
        done = end
    return "".join([*html, escape(text[done:])])
