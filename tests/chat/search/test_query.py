from chat.search import query
from chat.search.query import MAX_LENGTH, Query
from chat.search.terms import Terms
from tests.work import assert_linear


def test_reading_a_query_grows_no_faster_than_the_query():
    def read(typed):
        parsed = Query.parse(f"{typed} x")
        Terms(parsed.words).highlight("<p>a short message</p>")

    pieces = ['"', " ", "a", "ё", "in:", "from:", ":", "\\", "*"]
    assert_linear(read, pieces, [query], count=0, length=MAX_LENGTH // 10)
    assert_linear(read, ['"', " ", "a", ":"], [query], count=30, length=MAX_LENGTH // 5)
