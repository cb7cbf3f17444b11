"""What somebody may have meant when nothing was found. Only what does find something is offered."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from chat.errors import Invalid, NotFound
from chat.identity.actor import Actor
from search import matches, query
from search.actions import chats_to_search, throttle_searches
from search.criteria import Criteria
from search.meaning import SeveralFit, Suggestion, criteria_of
from search.terms import Span, Word
from search.text import normal, searched_text

LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`{}:<>~"
RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбюёхъжбюё"
OTHER_LAYOUT = str.maketrans(RUSSIAN[:33] + LATIN, LATIN[:33] + RUSSIAN)
SHORTEST_CORRECTED, MOST_CORRECTED, SAMPLE = 4, 3, 10


class NearWord:
    """A word with one letter wrong, missing or too many, or with two swapped."""

    def __init__(self, word: str) -> None:
        cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
        self.fragments = [[head, tail[2:]] for head, tail in cuts[:-2]]
        spellings = [rf"{head}\w?{tail[1:]}|{head}\w{tail}" for head, tail in cuts]
        spellings += [f"{head}{tail[1]}{tail[0]}{tail[2:]}" for head, tail in cuts[:-2]]
        self._pattern = re.compile(rf"\b(?:{'|'.join(spellings)})\b")

    def spans(self, text: str) -> Iterator[Span]:
        return (one.span() for one in self._pattern.finditer(text))


def suggest(actor: Actor, typed: str, chat_id: int | None = None) -> list[Suggestion]:
    throttle_searches(actor)
    chat_ids = chats_to_search(actor, Criteria(), chat_id)
    words = [part for part in query.parse(typed) if not part.filter]
    switched, corrected = typed, typed
    for number, part in enumerate(reversed(words)):
        other = part.value.lower().translate(OTHER_LAYOUT)
        switched = query.replaced(
            switched, part.span, typed[slice(*part.span)].replace(part.value, other)
        )
        is_plain = not (part.is_quoted or part.is_excluded)
        if is_plain and number < MOST_CORRECTED and (near := _near(chat_ids, Word(part.value))):
            corrected = query.replaced(corrected, part.span, near)
    others = [one for one in dict.fromkeys([switched, corrected]) if one != typed]
    return [Suggestion(label=one, query=one) for one in others if _finds(actor, one, chat_id)]


def _near(chat_ids: list[int], word: Word) -> str | None:
    """The commonest near spelling in the reader's own chats, unless the word itself is there."""
    if len(word.text) < SHORTEST_CORRECTED or not word.text.isalpha():
        return None
    if matches.find(chat_ids, Criteria(terms=[word]), matches.NEWEST, 1)[0]:
        return None
    near = NearWord(word.text)
    hits, _more = matches.find(chat_ids, Criteria(terms=[near]), matches.NEWEST, SAMPLE)
    texts = (normal(searched_text(hit.entry.record.body)) for hit in hits)
    spellings = Counter(text[slice(*next(near.spans(text)))] for text in texts)
    return max(spellings, key=spellings.__getitem__, default=None)


def _finds(actor: Actor, typed: str, chat_id: int | None) -> bool:
    with suppress(Invalid, NotFound, SeveralFit):
        criteria = criteria_of(actor, typed)
        chat_ids = chats_to_search(actor, criteria, chat_id)
        return bool(matches.find(chat_ids, criteria, matches.NEWEST, 1)[0])
    return False
