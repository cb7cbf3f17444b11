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


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Labels:\n - a = 1\n - b = 2\nSource: here", "</ul>\n<p>Source: here</p>"),
        ("1. a\n2. b\nDone", "</ol>\n<p>Done</p>"),
        ("- a\n  more of a", "more of a</li>\n</ul>"),
    ],
)
def test_a_list_ends_where_it_was_ended(text, after):
    assert rendered(literal(text)).endswith(after)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("1. a\n3. b", "3. b"),
        ("2024. shipped\n\n2026. planned", "2026. planned"),
        ("1. a\n1. b", "1. b"),
        ("007. bond", "007. bond"),
        ("1) a\n2) b", "1) a"),
        ("+ added\n+ too", "+ added"),
        ("42.", "42."),
    ],
)
def test_a_marker_that_a_list_would_change_stays_text(text, kept):
    assert kept in shown(literal(text))
