"""The words of a phrase that no reader has taken yet."""

import re
from dataclasses import dataclass

from chat.errors import Invalid
from delayed.times.grammar.refusals import misfit
from delayed.times.grammar.vocabulary import term_for

_WORD = re.compile(
    r"""
      (?P<number> [0-9]+,[0-9]{1,2}(?=\ ?[^\W\d]) | [0-9]+(?:[:./-][0-9]+)* | (?<!\S)\.[0-9]+ )
    | (?<!\S)-[0-9]+ | [ap]\.m\b | (?<=\d)-[а-я]{1,3}\b | [^\W\d]+(?:['’][^\W\d]+)? | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TAKEN = "#"
# Words that only join others.
_JOINING = {"at", "on", "the", "of", "about", "coming", ",", "-"}


@dataclass(frozen=True)
class Found:
    terms: re.Match[str]
    typed: str

    def __getitem__(self, group: str) -> str:
        return self.terms.groupdict().get(group) or ""


class Words:
    def __init__(self, text: str, skipped: range = range(0)) -> None:
        """`skipped` are the positions in `text` that were read already."""
        self.text = text
        self._terms = " "
        self._origins = [(0, 0)]  # for each character of the terms, where its word is in the text
        after_tens = False
        for word in _WORD.finditer(text):
            term = _TAKEN if word.start() in skipped else word["number"] or term_for(word[0])
            if term is None:
                raise misfit(word[0], text)
            if after_tens and term == "-":
                continue
            if after_tens and not word["number"] and re.fullmatch("[1-9]( th)?", term):
                self._terms, self._origins = self._terms[:-2], self._origins[:-2]  # "twenty-five"
            after_tens = not word["number"] and bool(re.fullmatch("[2-9]0", term))
            if term:
                self._terms += f"{term} "
                self._origins += [word.span()] * (len(term) + 1)

    def find(self, pattern: str) -> Found | None:
        """`pattern` matches whole terms, with a space between each two."""
        terms = re.search(rf"(?<= )(?:{pattern})(?= )", self._terms)
        return Found(terms, self._typed(terms)) if terms else None

    def take(self, *patterns: str) -> Found | None:
        """What the first pattern to match has matched. No other reader will see it."""
        found = next(filter(None, map(self.find, patterns)), None)
        if found:
            start, end = found.terms.span()
            self._terms = self._terms[:start] + _TAKEN * (end - start) + self._terms[end:]
        return found

    def require_all_taken(self) -> None:
        for term in re.finditer(rf"[^ {_TAKEN}]+", self._terms):
            joins_nothing = term.end() + 1 == len(self._terms) and term[0] != ","
            if term[0] not in _JOINING or joins_nothing:
                raise self.misfit(self._typed(term))

    def misfit(self, typed: str) -> Invalid:
        return misfit(typed, self.text)

    def _typed(self, terms: re.Match[str]) -> str:
        return self.text[self._origins[terms.start()][0] : self._origins[terms.end() - 1][1]]
