import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.messages.rendering.render import excerpt, names_in, render
from tests.properties import seeded
from tests.typed_texts import AS_TYPED


def html_of(text):
    """Without the layout and the attributes that every element of its kind has."""
    html = re.sub(r' (target|rel|tabindex|class)="[^"]*"', "", render(text, "chat"))
    return re.sub(r"(?<=[^/]>)\n(?=<|$)", "", html).replace("<br />", "")


@pytest.mark.parametrize("text", AS_TYPED)
def test_what_is_not_plainly_formatting_stays(text):
    html = html_of(text).replace("</p><p>", "\n\n")
    assert unescape(re.sub(r"^<p>|</p>$|</?a\b[^>]*>", "", html)) == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "**a** *b* _c_ ~~d~~ `e`",
            "<strong>a</strong> <em>b</em> <em>c</em> <s>d</s> <code>e</code>",
        ),
        ("***a***", "<em><strong>a</strong></em>"),
        ("***a** b*", "<em><strong>a</strong> b</em>"),
        ("**a *b***", "<strong>a <em>b</em></strong>"),
        ("~~**a**~~, (*b*).", "<s><strong>a</strong></s>, (<em>b</em>)."),
        ("**важно:**текст", "<strong>важно:</strong>текст"),
        (
            "**Total:**5 «**да**» **re**run",
            "<strong>Total:</strong>5 «<strong>да</strong>» <strong>re</strong>run",
        ),
        ("这是**重要**的", "这是<strong>重要</strong>的"),
        (
            "**1) a :)** **a**/**b**",
            "<strong>1) a :)</strong> <strong>a</strong>/<strong>b</strong>",
        ),
        ("**two\nlines**", "<strong>two\nlines</strong>"),
        ("**`a*b`** `**c**`", "<strong><code>a*b</code></strong> <code>**c**</code>"),
        ("**__init__.py**", "<strong>__init__.py</strong>"),
        (
            "`C:\\` and `` `a` `` and ```b``` c",
            "<code>C:\\</code> and <code>`a`</code> and <code>b</code> c",
        ),
        (":smile: :+1::tada: at 10:30:45, :wave::skin-tone-3:", "😄 👍🎉 at 10:30:45, 👋🏼"),
        ("[**a** [1]](/chats/1)", '<a href="/chats/1"><strong>a</strong> [1]</a>'),
        ("[a](https://b.io/c_(d(e)))!", '<a href="https://b.io/c_(d(e))">a</a>!'),
        ("**https://a.io/b**", '<strong><a href="https://a.io/b">https://a.io/b</a></strong>'),
    ],
)
def test_formatting_within_a_line(text, html):
    assert html_of(text) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "Down:\n- web1\n- web2\nAll others are fine",
            "<div>Down:</div><ul><li>web1</li><li>web2</li></ul><div>All others are fine</div>",
        ),
        ("- a\n  1. b\n- c", "<ul><li>a<ol><li>b</li></ol></li><li>c</li></ul>"),
        ("1. a\nx\n2. b", '<ol><li>a</li></ol><div>x</div><ol start="2"><li>b</li></ol>'),
        ("> a\n> b\nc", "<blockquote><p>a\nb</p></blockquote><div>c</div>"),
        ("> > a", "<blockquote><blockquote><p>a</p></blockquote></blockquote>"),
        (
            "```SELECT * FROM t\nWHERE id = 1```",
            "<pre><code>SELECT * FROM t\nWHERE id = 1\n</code></pre>",
        ),
        ("```\na\n```done", "<pre><code>a\n</code></pre><div>done</div>"),
        ("```hello\nworld\n```", "<pre><code>hello\nworld\n</code></pre>"),
        ("```a *b*```", "<pre><code>a *b*\n</code></pre>"),
        ("```text\n  a\n\n- b\n```", "<pre><code>  a\n\n- b\n</code></pre>"),
        ("```\nnever closed", "<pre><code>never closed\n</code></pre>"),
        ("see: ```a\nb``` ok", "<div>see: </div><pre><code>a\nb\n</code></pre><div>ok</div>"),
        ("use ``` so:\n```\na\n```", "<div>use ``` so:</div><pre><code>a\n</code></pre>"),
        ("````\n```\na\n```\n````", "<pre><code>```\na\n```\n</code></pre>"),
        ("a\r\n\r\nb", "<p>a</p><p>b</p>"),
    ],
)
def test_blocks(text, html):
    assert html_of(text) == html


def test_a_table_keeps_every_cell():
    html = html_of("| a | b |\n|:-:|--:|\n| `ps aux | grep x` | c \\| d | extra |\n| | e |\nafter")
    assert re.findall("<t[dh][^>]*>(.*?)</t[dh]>", html.replace("<thead>", "")) == [
        *("a", "b", "<code>ps aux | grep x</code>", "c | d", "extra", "", "e")
    ]
    assert '<td align="right">e' in html and html.endswith("<div>after</div>")


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        ("", "https://example.com/Q4%20Report.pdf", ""),
        ("", "https://example.com/#/?g=(time:(from:now-15m,to:now))&a=(b:c)", ""),
        ("", "https://a.io/app#/?_a=(columns:!(),index:'logs-*',query:(q:''))", "."),
        ("", 'https://a.io/explore?left={"range":["now-1h","now"]}', ""),
        ("(see ", "https://en.wikipedia.org/wiki/Tide_(disambiguation)", ")."),
        ('"', "https://a.io/_x_/__init__.py", '",next'),
        ("<", "http://localhost:8000/a?b=1&copy=2", ">"),
        ("«", "https://пример.рф/путь", "», да"),
        ("", "http://[::1]:8000/", ""),
        ("at ", "www.example.com:8080/a?b", ", ok"),
        ("to ", "first.last+tag@example.co.uk", "."),
    ],
)
def test_an_address_is_linked_whole_and_shown_as_typed(before, address, after):
    found = re.fullmatch(
        '<p>(.*)<a href="(.*)">(.*)</a>(.*)</p>', html_of(before + address + after)
    )
    shown_before, target, label, shown_after = map(unescape, found.groups())
    assert (shown_before, label, shown_after) == (before, address, after)
    assert target in {address, f"http://{address}", f"mailto:{address}"}


@pytest.mark.parametrize(
    "text",
    [
        "setup.py",
        "postgres://u:p@db.example.com:5432/x",
        "java.io.File",
        "/etc/site.com",
        "git@github.com:a/b.git",
        "[x](javascript:a())",
    ],
)
def test_what_is_no_address_is_no_link(text):
    assert "<a" not in render(text, "chat")


def test_names_count_outside_code_and_links():
    text = "@Anna, _@bo_ **@cy** #General `@d` [@e](/f) g@h.io https://i.io/@j#k\n```\n@l\n```"
    assert names_in(text, "chat") == {"@anna", "@bo", "@cy", "#general"}


def test_each_paragraph_has_its_direction_and_code_runs_left_to_right():
    assert html_of("a\n\nשלום `f(x)`") == (
        '<p dir="auto">a</p><p dir="auto">שלום <code dir="ltr">f(x)</code></p>'
    )


def test_an_excerpt_has_no_markers():
    text = "**Release** [doc](https://example.com)\n- a & b\n  - c"
    assert excerpt(text, "chat") == "Release doc a & b c"


PIECES = [
    *"*_`~[]()<>\"'|-+#!\\&:\t",
    *[
        " ",
        " ",
        "\n",
        "\n",
        "  ",
        "a",
        "bc",
        "я",
        "שם",
        "2",
        "**",
        "~~",
        "```",
        "\n```\n",
        "```py\n",
    ],
    *["\n- ", "\n1. ", "\n2. ", "\n7. ", "\n> ", "\n|-|-|\n", "a|b", "&lt;", "@a", ":smile:"],
    *["https://a.io/_x%20", "](/b)", "a.io", " **a** ", " *b* ", " `c` "],
]
# What each tag may stand for in the typed text. All else must be there, character for character.
QUOTED = r"(?:> ?)*"
EDGE = rf"(?:\n|{QUOTED})*"
MARKERS = {
    **dict.fromkeys(("strong", "/strong"), r"\*\*"),
    **dict.fromkeys(("em", "/em"), "[*_]"),
    **dict.fromkeys(("s", "/s"), "~~"),
    "code": "`{1,3} ?",
    "/code": " ?`{1,3}",
    "a": r"\[?",
    "/a": r"(?:\]\(\S+?\))?",
    "li": r" *(?:-|[0-9]+\.) ",
    **dict.fromkeys(("td", "th", "/tr"), r"[ \t]*\|?[ \t]*"),
    "/thead": rf"\n{QUOTED}[-|: ]+",
    "pre": r"[ \t]*```+(?:[ \t]*\w*[ \t]*\n(?:> ?)*)?",
    "/pre": rf"(?:\n{QUOTED}[ \t]*)?(?:```+ ?)?",
    **dict.fromkeys(("p", "/p", "div", "/div", "ul", "ol", "/li", "tr", "/table"), EDGE),
    "blockquote": rf"{EDGE}> ",
    "/blockquote": EDGE,
}


def typed_forms(html):
    """A pattern for the texts that differ from what this HTML shows only by its markers."""
    html = re.sub(
        r"(?<!<br /)(</?(?:p|div|[uo]l|li|blockquote|t\w+)\b[^>]*>|</pre>)\n", r"\1", html
    )
    html = re.sub(r"(<pre[^>]*>)<code[^>]*>(.*?)\n?</code>", r"\1\2", html, flags=re.DOTALL)
    pattern, in_table = EDGE, False
    for index, part in enumerate(re.split(r"<(/?\w+)[^>]*>", html.replace("\n</div>", "</div>"))):
        if index % 2:
            in_table = {"table": True, "/table": False}.get(part, in_table)
            pattern += MARKERS.get(part, "") + (EDGE if part == "/pre" else "")
            continue
        special = {"\n": rf"\n{QUOTED}", "😄": ":smile:"} | ({"|": r"\\?\|"} if in_table else {})
        pattern += "".join(special.get(one) or re.escape(one) for one in unescape(part))
    return pattern + EDGE


@seeded
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=16).map("".join), min_size=8, max_size=8)
)
def test_the_visible_text_is_what_was_typed_less_the_markers_of_applied_formatting(texts):
    for text in texts:
        html = render(text, "chat")
        assert re.fullmatch(typed_forms(html), text), html


@pytest.mark.parametrize(
    ("typed", "html"),
    [("a\\_b", "<p>a_b</p>"), ("  a", "<p>a</p>"), ("2*3*4", "<p>234</p>"), ("a\nb", "<p>a b</p>")],
)
def test_that_property_notices_a_lost_character(typed, html):
    assert not re.fullmatch(typed_forms(html), typed)
