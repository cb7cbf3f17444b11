from hypothesis import given
from hypothesis import strategies as st

from chat.messages.plain import escape
from integrations.markup.spans import BOLD, ITALIC, STRIKE, Span, join
from tests.properties import seeded
from tests.rendering import rendered, shown, visible

MARKERS = ["", BOLD, ITALIC, STRIKE, BOLD + ITALIC, STRIKE + BOLD]


@seeded
@given(
    st.lists(st.tuples(st.text("aя (.*_~!\\", max_size=4), st.sampled_from(MARKERS)), max_size=4)
)
def test_no_marker_ever_shows(parts):
    parts = [("a", ""), *parts]
    markdown = join(Span(escape(text), markers) for text, markers in parts)
    assert visible(shown(markdown)) == visible("".join(text for text, _ in parts))


def test_spaces_and_line_ends_move_outside_the_markers():
    assert join([Span("a"), Span(" b\nc ", BOLD), Span("d")]) == "a **b**\n**c** d"


def test_a_lone_asterisk_stays_one():
    assert rendered(join([Span("a"), Span(" * ", BOLD)])) == "<p>a <strong>*</strong></p>"


def test_a_style_may_start_with_punctuation_inside_a_word():
    assert (
        rendered(join([Span("f"), Span("(x)", BOLD), Span("y")])) == "<p>f<strong>(x)</strong>y</p>"
    )
