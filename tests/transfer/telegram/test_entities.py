import msgspec
import pytest

from transfer.telegram.entities import to_markdown
from transfer.telegram.json_types import Text


def entity(kind, text, **more):
    return {"type": kind, "text": text, **more}


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("*plain*", r"\*plain\*"),
        (
            [entity("bold", "a "), entity("italic", "b"), " ", entity("strikethrough", "c")],
            "**a** *b* ~~c~~",
        ),
        ([entity("underline", "a"), entity("spoiler", "b"), entity("new_kind", "c"), ""], "abc"),
        ([entity("code", "a_*")], "`a_*`"),
        (
            ["see:\n", entity("pre", "x = 1", language="python"), "ok"],
            "see:\n\n```python\nx = 1\n```\n\nok",
        ),
        ([entity("blockquote", "a\nb"), "\nc"], "> a\n> b\n\nc"),
        ([entity("text_link", "docs", href="https://a.io")], "[docs](https://a.io)"),
        ([entity("text_link", "docs", href="javascript:x")], "docs"),
        (
            [entity("link", "a.io"), " ", entity("link", "http://b.io")],
            "[a.io](https://a.io) <http://b.io>",
        ),
        (["hi ", entity("mention_name", "Anna", user_id=7)], "hi @user7"),
    ],
)
def test_conversion(text, markdown):
    assert to_markdown(msgspec.convert(text, Text), lambda e: f"@user{e.user_id}") == markdown
