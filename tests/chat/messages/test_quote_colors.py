import pytest

from chat.messages.quote_colors import with_quote_colors

HTML = "<blockquote><blockquote>a</blockquote></blockquote><blockquote>b</blockquote>"


def test_only_the_outermost_quotes_are_counted():
    assert with_quote_colors(HTML, ["", "red"]) == HTML.replace(">b", ' data-color="red">b')


@pytest.mark.parametrize("colors", [None, "red", ['"><script>'], [{}, 1], []])
def test_anything_but_a_known_colour_is_ignored(colors):
    assert with_quote_colors(HTML, colors) == HTML
