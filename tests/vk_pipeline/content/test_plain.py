import html
import re

import pytest

from chat.history.record import Body
from chat.messages.content import html_of
from vk_pipeline.content.plain import plain_text

AS_TYPED = [
    "One\nTwo\n\nThree\n\n\nFour",
    "2*3*4 <b> &amp; __init__.py ¯\\_(ツ)_/¯",
    "  indented\tand  spaced",
    "Take:\n- a mug\n  - blue\n- a lid\nThat is all",
    "Steps:\n\n1. Open\n2. Close\n\nDone",
    "> You asked\n> twice\nYes",
    "https://example.com/Q4%20Report.pdf, shop.ru and help@shop.ru, @anna",
    "Was ~~900~~, now 590",
    "שלום\nHello",
]


def seen(text, **mark):
    shown = html_of(text, Body(text=text, typed=True, extra={"vk_reply": mark}), {})
    return html.unescape(re.sub("<[^>]*>", "", shown)).removesuffix("\n")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        *((each, each) for each in AS_TYPED),
        ("**bold**, *slanted* and `co*de*`", "bold, slanted and co*de*"),
        ("**One**\n**Two**", "One\nTwo"),
        ("[our shop](https://example.com/a?b=1&c=2)", "our shop (https://example.com/a?b=1&c=2)"),
        ("Run:\n```sql\nSELECT 1\n  FROM t\n```\nThen wait", "Run:\nSELECT 1\n  FROM t\nThen wait"),
        ("| Size | Price |\n|---|---|\n| S | 5 |\n| | 6 |", "Size | Price\nS | 5\n | 6"),
    ],
)
def test_an_answer_is_shown_as_the_plain_text_that_goes(typed, plain):
    assert plain_text(typed, "chat") == plain
    assert seen(typed, status="pending") == seen(typed, status="sent", id=5) == plain


def test_strict_markdown_loses_its_markers_too():
    text = "# Hours\n\n- \\*Mon\\*\n\n- Tue\n\n---\nBye"
    assert plain_text(text, "markdown") == "Hours\n- *Mon*\n- Tue\nBye"


def test_an_answer_that_went_with_its_markers_reads_as_it_did():
    body = Body(text="**Yes**", typed=True, extra={"vk_reply": {"status": "sent"}})
    assert "<strong>Yes</strong>" in html_of(body.text, body, {})
