"""Reading and writing another chat's markup takes work in proportion to its length."""

import msgspec
import pytest

from chat.messages import plain, shortcodes
from chat.messages.rendering import render
from integrations.markup import elements, names, spans
from integrations.slack import content, from_html, inline, length, mrkdwn, references
from integrations.slack.json_types import Content
from integrations.slack.references import Names
from tests.work import assert_linear
from transfer.slack import workspace
from transfer.telegram import entities
from transfer.telegram.json_types import Entity

MODULES = [plain, shortcodes, elements, spans, inline, mrkdwn, references, workspace, names]
PIECES = [
    *"*_~`<>|:&\\[]()#-=@ \n\ta",
    *(
        "**",
        "```",
        " *a",
        "a:_b:a ",
        "<@U1",
        "<a:b|",
        "<!here>",
        "&gt;",
        "&amp;",
        ":a:",
        "http://a",
    ),
]
COUNT = 25


def test_slacks_text():
    assert_linear(lambda text: mrkdwn.to_markdown(text, Names()), PIECES, MODULES, count=COUNT)


def test_slacks_blocks_and_attachments():
    def convert(text):
        leaves = [
            {"type": "text", "text": part, "style": {"bold": True}} for part in text.split("a")
        ]
        rich = {"type": "rich_text", "elements": [{"type": "rich_text_quote", "elements": leaves}]}
        attachment = {"title": text, "title_link": f"https://{text}", "pretext": text}
        message = msgspec.convert({"blocks": [rich], "attachments": [attachment]}, Content)
        length.within_limit(content.convert(message, Names()).markdown)

    assert_linear(convert, PIECES, MODULES, count=COUNT, length=60)


def test_slacks_notices_and_names():
    def convert(text):
        workspace.Workspace([], {}).note_integration(text)
        names.one_line(mrkdwn.to_plain(text, str))

    assert_linear(convert, [*"<>|:a \x1b", "/services/a|", "\x1b[1;", "<@a"], MODULES, count=COUNT)


def test_telegrams_entities():
    kinds = ["plain", "bold", "code", "pre", "blockquote", "text_link", "link"]

    def convert(text):
        whole = [Entity(kind, text, href=f"https://{text}", language=text) for kind in kinds]
        many = [Entity(kinds[index % 3], part) for index, part in enumerate(text.split("a"))]
        entities.to_markdown([*whole, *many], str)

    assert_linear(convert, PIECES, MODULES, count=COUNT, length=40)


@pytest.mark.parametrize("format", ["chat", "markdown"])
def test_exporting_as_slacks_text(format, monkeypatch):
    monkeypatch.setattr(render, "_parsed", render._parse)  # without its caches

    def convert(text):
        from_html.to_mrkdwn(text, format, {"@a": "<@U1>"})

    pieces = [*"*_`[]>|\na", "- ", "> ", "1. ", "@a ", "```\n", "http://a.io "]
    assert_linear(convert, pieces, [from_html], count=COUNT, length=80)
