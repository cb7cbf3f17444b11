"""What holds for any message, in either format."""

import json
from functools import partial
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.worst_messages import WORST
from chat.messages.rendering import (
    code,
    dialect,
    emphasis,
    fences,
    inline,
    links,
    lists,
    markdown,
    paragraphs,
    render,
    tables,
)
from chat.messages.rendering.budget import Budget
from tests.properties import seeded
from tests.work import assert_linear, steps

MODULES = [dialect, emphasis, fences, inline, links, lists, markdown, paragraphs, render, tables]
TAGS = {"p", "div", "br", "em", "strong", "s", "code", "pre", "span", "a", "ul", "ol", "li", "hr"}
TAGS |= {"blockquote", "table", "thead", "tbody", "tr", "th", "td", *(f"h{n}" for n in range(1, 7))}
ATTRIBUTES = {"href", "title", "target", "rel", "class", "start", "tabindex", "align", "dir"}
PIECES = [
    *"*_`~[]()<>\"'|-#!\\&:@\n\t x1.ש",
    *[
        "```",
        "```js\n",
        "<script>",
        "javascript:alert(1)",
        "](",
        "](/",
        "![",
        "@anna",
        "a|b\n-|-\n",
    ],
    *["a.io", "https://a.io/", "&#60;", "//", "**", "- ", "1. ", "> ", "``", "\\\\", "%3C", "%00"],
]
formats = pytest.mark.parametrize("format", ["chat", "markdown"])


class Checker(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = []

    def handle_starttag(self, tag, attributes):
        target = dict(attributes).get("href", "/")
        assert tag in TAGS and dict(attributes).keys() <= ATTRIBUTES
        assert target.startswith(("http", "mailto:", "/")) and not target.startswith(("//", "/\\"))
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


@formats
@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_becomes_active_content(format, text):
    checker = Checker()
    checker.feed(render.render(text, format, {"@anna": ("<span>", "</span>")}))
    assert not checker.open


@formats
def test_work_grows_no_faster_than_the_text(format):
    """Without the budget, which would hide it."""
    assert_linear(partial(render._parse, format=format, steps=10**9), PIECES, MODULES, count=150)


@pytest.mark.parametrize("language", [one["names"].split()[0] for one in code._TABLE["language"]])
def test_marking_code_grows_no_faster_than_the_code(language, monkeypatch):
    monkeypatch.setattr(code, "_compiled", code._compiled.__wrapped__)
    pieces = [*"\"'`\\\n a1.:-<#$(", "/*", '"""', "<!--"]
    assert_linear(
        lambda text: code.block(text, language, Budget(10**9)), pieces, count=15, length=40
    )


@pytest.mark.parametrize("name", WORST)
def test_the_worst_messages_are_bounded_in_work_and_size(name):
    text, format = WORST[name]
    render.render(":smile: reads the names once", "chat")
    html = render.render(
        text, format, {"@a": ('<span class="mention" data-user-id="1">', "</span>")}
    )
    assert len(json.dumps([text, html], ensure_ascii=False).encode()) <= 9.1 * len(text.encode())
    assert steps(partial(render._parse, format=format), text) < 100_000


@formats
def test_what_comes_after_the_budget_is_shown_and_still_mentions(format):
    text = "*a* bcdefg " * 4000 + "last words, @anna"
    assert "last words, @anna" in render.render(text, format)
    assert render.names_in(text, format) == {"@anna"}


@formats
@pytest.mark.parametrize(
    ("language", "source", "marked"),
    [
        ("Python", "def f(): return 'a' # b", ['"k">def<', '"nf">f<', "\"s1\">'a'<", '"c"># b<']),
        ("sql", "SELECT 1 -- <a>", ['"k">SELECT<', '"m">1<', '"c">-- &lt;a&gt;<']),
        ("c++", "#include <a>\nint a;", ['"k">#include<', '"k">int<']),
        ("json", '{"a": "b"}', ['"nt">"a"<', '"s1">"b"<']),
        ("diff", "+a\n-b", ['"gi">+a<', '"gd">-b<']),
    ],
)
def test_code_is_highlighted(format, language, source, marked):
    html = render.render(f"```{language}\n{source}\n```", format)
    assert [part for part in marked if part not in html] == []
