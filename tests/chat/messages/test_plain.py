import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.messages.plain import literal
from tests.properties import seeded
from tests.rendering import rendered, shown, visible

PIECES = [*"ab я*_~`\\[]()<>!#&;:=@\n", "    ", "&amp;", "<a@b.co>", "---", "http://a.io/x_y"]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_every_character_is_still_shown(text):
    text = "a" + text.replace("\n", "\na")  # a line that starts a list is meant to become one
    assert visible(shown(literal(text))) == visible(text)


@pytest.mark.parametrize(
    "text", ["# no heading", "> no quote", "a\n===", "a\n---", "    *no* code", "[a]: http://b.io"]
)
def test_line_starts_stay_text(text):
    assert rendered(literal(text)).startswith("<p>")
    assert visible(shown(literal(text))) == visible(text)


@pytest.mark.parametrize(
    "text",
    ["snake_case, 2 * 3 and a < b", "#general [1] R&D!", "https://a.io/_x_/y?a=1&b=2", "- a\n- b"],
)
def test_ordinary_text_is_stored_unchanged(text):
    assert literal(text) == text
