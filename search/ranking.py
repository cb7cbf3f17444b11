"""Which of the messages found is the best answer."""

import math
from itertools import islice

from chat.history.record import Record
from search.criteria import Criteria
from search.terms import Span, Word
from search.text import normal, searched_text

COUNTED = 3
WHOLE_WORD, OTHER_FORM, PART = 1.0, 0.8, 0.3
SIDE_BY_SIDE, PINNED, REACTED_TO = 0.5, 0.3, 0.1
USUAL_LENGTH = 200


def score(record: Record, criteria: Criteria) -> float:
    """Whole words beat parts, words side by side beat scattered ones, and short beats long."""
    text, total, previous_end = normal(searched_text(record.body)), 0.0, None
    for term in criteria.terms:
        spans = list(islice(term.spans(text), COUNTED))
        typed = term.text if isinstance(term, Word) else None
        total += max(_worth(text, span, typed) for span in spans) + 0.1 * (len(spans) - 1)
        if previous_end is not None and any(0 <= start - previous_end <= 2 for start, _ in spans):
            total += SIDE_BY_SIDE
        previous_end = spans[0][1]
    total += PINNED * record.body.pinned + REACTED_TO * bool(record.body.reactions)
    return total / math.log(math.e + len(text) / USUAL_LENGTH)


def _worth(text: str, span: Span, typed: str | None) -> float:
    start, end = span
    if text[max(0, start - 1) : start].isalnum():
        return PART
    is_whole = not text[end : end + 1].isalnum()
    return WHOLE_WORD if is_whole and typed in {None, text[start:end]} else OTHER_FORM
