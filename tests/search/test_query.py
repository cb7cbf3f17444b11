from search import query
from search.highlight import highlighted
from search.query import MAX_LENGTH
from search.terms import Phrase, Word
from tests.work import assert_linear


def test_reading_a_query_grows_no_faster_than_the_query():
    def read(typed):
        terms = [kind(part.value) for part in query.parse(f"{typed} x") for kind in (Word, Phrase)]
        highlighted("<p>a short message</p>", terms)

    pieces = ['"', " ", "a", "ё", "in:", "from:", ":", "\\", "*", "-", "«"]
    assert_linear(read, pieces, [query], count=0, length=MAX_LENGTH // 10)
    assert_linear(read, ['"', " ", "a", ":"], [query], count=30, length=MAX_LENGTH // 5)
