"""What a message must be like to be found. Whatever the index says, this decides."""

from dataclasses import dataclass, field

from chat.history.record import Kind, Record
from search.terms import Term, is_in
from search.text import normal, searched_text
from search.traits import TRAITS

ALL_TIME = range(-(2**62), 2**62)


@dataclass
class Criteria:
    # As typed.
    words: list[str] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    # Each with its spelling in the query, minus and all: `rm -rf` still finds "rm -rf".
    excluded: list[tuple[Term, str]] = field(default_factory=list)
    # With marks that a normal text leaves out, as `---` and `-xvf`, and so compared as they are.
    marks: list[str] = field(default_factory=list)
    # A message is by any one of these accounts or shown names.
    author_ids: set[int] = field(default_factory=set)
    author_names: list[str] = field(default_factory=list)
    excluded_author_ids: set[int] = field(default_factory=set)
    chat_ids: set[int] | None = None
    excluded_chat_ids: set[int] = field(default_factory=set)
    sent: range = ALL_TIME
    # Whether a message must have each, or must not.
    traits: dict[str, bool] = field(default_factory=dict)

    def accepts(self, record: Record) -> bool:
        if record.kind != Kind.TEXT or record.sent_at not in self.sent or not self._is_by(record):
            return False
        for trait, wanted in self.traits.items():
            if bool(TRAITS[trait](record.body)) != wanted:
                return False
        return self._has_words(searched_text(record.body))

    def covers(self, chat_id: int) -> bool:
        is_named = self.chat_ids is None or chat_id in self.chat_ids
        return is_named and chat_id not in self.excluded_chat_ids

    def _is_by(self, record: Record) -> bool:
        if record.author_id in self.author_ids or not (self.author_ids or self.author_names):
            return record.author_id not in self.excluded_author_ids
        shown = record.body.author_name
        return bool(shown) and any(name in normal(shown) for name in self.author_names)

    def _has_words(self, typed: str) -> bool:
        text = normal(typed) if self.terms or self.excluded else ""
        for term in self.terms:
            if not is_in(term, text):
                return False
        for term, spelling in self.excluded:
            if is_in(term, text) and spelling not in typed.casefold():
                return False
        return all(marks in typed.casefold() for marks in self.marks)
