from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.messages import markdown, notices
from tests.properties import seeded

TAGS = {
    "p",
    "br",
    "em",
    "strong",
    "s",
    "code",
    "pre",
    "span",
    "a",
    "ul",
    "ol",
    "li",
    "blockquote",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
ATTRIBUTES = {"href", "title", "target", "rel", "class", "data-user-id", "start", "tabindex"}
PIECES = [
    *"*_`~[]()<>\"'|-#!\\&:\n x1.",
    *[
        "```js\n",
        "<script>",
        "javascript:alert(1)",
        "](",
        "@anna",
        "|:-:|\n",
        "a.io",
        "&#60;",
        "//",
    ],
]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** _b_ ~~c~~ `d`", "<strong>a</strong> <em>b</em> <s>c</s> <code>d</code>"),
        ("a\nb", "a<br />\nb"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("[x](data:image/png;base64,AA)", "[x](data:image/png;base64,AA)"),
        ("[x](/chats/1)", '<a href="/chats/1">x</a>'),
        ("[x]: /chats/1\n[x]", "[x]: /chats/1<br />\n[x]"),
    ],
)
def test_rendering(text, html):
    assert markdown.render(text) == f"<p>{html}</p>\n"


def test_links_open_elsewhere_and_images_are_only_links():
    html = markdown.render("https://example.com/a_b_c ![cat](https://example.com/cat.png)")
    assert html.count('target="_blank" rel="noopener noreferrer nofollow"') == 2
    assert "<img" not in html


@pytest.mark.parametrize("name", ["setup.py", "README.md", "run.sh"])
def test_a_file_name_is_no_link(name):
    assert markdown.render(f"see {name}") == f"<p>see {name}</p>\n"


def test_code_is_highlighted():
    assert '<span class="k">def</span>' in markdown.render("```Python\ndef f(): ...\n```")


@pytest.mark.parametrize("text", [">" * 9000 + " deep", "- " * 4000 + "deep", "[" * 9000 + "deep"])
def test_nesting_past_the_limit_loses_no_text(text):
    assert "deep" in markdown.render(text)


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_becomes_active_content(text):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag in TAGS
            assert dict(attributes).keys() <= ATTRIBUTES
            assert dict(attributes).get("href", "/").startswith(("http", "mailto:", "/"))

    Checker().feed(markdown.render(text, frozenset({("anna", 1)})))


@seeded
@given(
    st.from_regex(r"[^\W\d_][\w ]*", fullmatch=True)
    | st.from_regex(r"a[a-c1 .:,!?()'%-]{0,12}", fullmatch=True)
)
def test_plain_text_renders_as_the_parser_would(text):
    assert markdown.render(text) == markdown._render(text, frozenset())


def test_a_name_in_a_notice_stays_text():
    assert markdown.render(notices.as_text("_a_ [b](/c)")) == "<p>_a_ [b](/c)</p>\n"


def test_a_table_with_too_many_cells_stays_text():
    def table(columns, rows):
        return "|a" * columns + "\n" + "|-" * columns + "\n" + "x\n" * rows

    assert markdown.render(table(10, 200)).count("<td>") == 2000
    assert "<td>" not in markdown.render(table(250, 250))
