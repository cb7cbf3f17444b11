import pytest

from benchmarks.worst_messages import WORST
from chat.messages import notices
from chat.messages.rendering.render import render


def strict(text):
    return render(text, "markdown")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** _b_ ~~c~~ `d`", "<strong>a</strong> <em>b</em> <s>c</s> <code>d</code>"),
        ("a\nb", "a<br />\nb"),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("[x](data:image/png;base64,AA)", "[x](data:image/png;base64,AA)"),
        ("[x](/chats/1)", '<a href="/chats/1">x</a>'),
        ("a\\_b __c__ &copy; 2*3*4 :smile:", "a_b <strong>c</strong> © 2<em>3</em>4 :smile:"),
        ("<div>\n*a* <!-- b -->", "&lt;div&gt;<br />\n<em>a</em> &lt;!-- b --&gt;"),
        ("~a~ `~<b>![c](d)`", "~a~ <code>~&lt;b&gt;![c](d)</code>"),
        ("a\n===", "a<br />\n==="),
        ("[x]: /chats/1\n[x]", "[x]: /chats/1<br />\n[x]"),
    ],
)
def test_rendering(text, html):
    assert strict(text) == f"<p>{html}</p>\n"


def test_links_open_elsewhere_and_images_are_only_links():
    html = strict("https://example.com/a_b_c ![cat](https://example.com/cat.png)")
    assert html.count('target="_blank" rel="noopener noreferrer nofollow"') == 2
    assert "<img" not in html


@pytest.mark.parametrize("name", ["setup.py", "README.md", "run.sh"])
def test_a_file_name_is_no_link(name):
    assert strict(f"see {name}") == f"<p>see {name}</p>\n"


def test_code_is_highlighted():
    assert '<span class="k">def</span>' in strict("```Python\ndef f(): ...\n```")


@pytest.mark.parametrize("text", [">" * 9000 + " deep", "- " * 4000 + "deep", "[" * 9000 + "deep"])
def test_nesting_past_the_limit_loses_no_text(text):
    assert "deep" in strict(text)


def test_a_name_in_a_notice_stays_text():
    assert strict(notices.as_text("_a_ [b](/c)")) == "<p>_a_ [b](/c)</p>\n"


def test_a_table_with_too_many_cells_stays_text():
    def table(columns, rows, filled):
        return "|a" * columns + "\n" + "|-" * columns + "\n" + filled * rows

    assert strict(table(10, 200, "|ab" * 10 + "\n")).count("<td>") == 2000
    assert "<td>" not in strict(table(250, 250, "x\n"))


def test_nothing_in_a_bare_address_is_markup():
    assert ">https://a.io/_x_/*y*?b&amp;copy;=Q4 R</a>" in strict(
        "https://a.io/_x_/*y*?b&copy;=Q4%20R"
    )


def test_a_long_block_of_code_stays_code():
    assert strict(WORST["a webhook's code"][0]).startswith("<pre")


def test_a_long_report_keeps_its_formatting():
    html = strict("- **web1** is down, see https://a.io/b or ask @a about it today\n" * 600)
    assert html.count("<li><strong>web1</strong>") == 600
