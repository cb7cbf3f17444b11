import msgspec

from integrations.slack import content
from integrations.slack.json_types import Content
from integrations.slack.references import Names


def convert(**message):
    return content.convert(msgspec.convert(message, Content, strict=False), Names()).markdown


def text(words, kind="mrkdwn", **more):
    return {"type": kind, "text": words, **more}


def section(*leaves, kind="rich_text_section"):
    return {"type": kind, "elements": list(leaves)}


def test_layout_blocks_replace_the_text():
    blocks = [
        {"type": "header", "text": text("Build *7* :tada:", "plain_text")},
        {"type": "section", "text": text("*green*"), "fields": [text("_main_")]},
        {"type": "divider"},
        {
            "type": "context",
            "elements": [{"type": "image", "image_url": "https://a.io/i"}, text("CI")],
        },
        {"type": "image", "image_url": "https://a.io/g.png", "alt_text": "graph"},
        {
            "type": "actions",
            "elements": [
                {"type": "button", "text": text("Open", "plain_text"), "url": "https://a.io"},
                {"type": "button", "text": text("Retry", "plain_text"), "style": "danger"},
            ],
        },
        {"type": "table", "rows": [[text("a|b", "raw_text")], [text("1", "raw_text")]]},
        {"type": "not_invented_yet"},
    ]
    assert convert(text="stand-in", blocks=blocks).split("\n\n") == [
        r"**Build \*7\* 🎉**",
        "**green**",
        "_main_",
        "---",
        "CI",
        "[graph](https://a.io/g.png)",
        "[Open](https://a.io)",
        "| a\\|b |\n| --- |\n| 1 |",
    ]


def test_the_text_stands_in_for_blocks_that_show_nothing():
    assert convert(text="*hi*", blocks=[{"type": "call"}]) == "**hi**"


def test_formatting_can_be_turned_off():
    assert convert(text="*hi*", mrkdwn=False) == r"\*hi\*"
    assert convert(text="<https://a.io|it> <!here>", mrkdwn=False) == "[it](https://a.io) @channel"


def test_rich_text():
    item = section(text("one", "text"))
    parts = [
        section(
            text("bold ", "text", style={"bold": True}),
            text("x<y", "text", style={"code": True}),
            text(" ", "text"),
            {"type": "emoji", "name": "+1", "skin_tone": 2},
            {"type": "link", "url": "https://a.io", "text": "here"},
            {"type": "broadcast", "range": "here"},
        ),
        {"type": "rich_text_list", "style": "ordered", "elements": [item, item]},
        {"type": "rich_text_list", "style": "bullet", "indent": 1, "elements": [item]},
        section(text("*raw*", "text"), kind="rich_text_preformatted"),
        section(text("said", "text"), kind="rich_text_quote"),
    ]
    assert convert(blocks=[section(*parts, kind="rich_text")]).split("\n\n") == [
        "**bold** `x<y` 👍🏻[here](https://a.io)@channel",
        "1. one\n2. one\n    - one",
        "```\n*raw*\n```",
        "> said",
    ]


def test_an_attachment_is_a_quote():
    attachment = {
        "pretext": "Alert",
        "title": "[FIRING:1] Disk",
        "title_link": "https://a.io",
        "text": "*95%* full",
        "fields": [{"title": "Hosts", "value": 3, "short": True}],
        "footer": "Grafana",
        "fallback": "unused",
    }
    assert convert(attachments=[attachment]).replace("\n>\n", "\n").splitlines() == [
        "Alert",
        "",
        r"> **[\[FIRING:1\] Disk](https://a.io)**",
        "> **95%** full",
        "> **Hosts**",
        "> 3",
        "> Grafana",
    ]


def test_an_attachment_with_only_a_fallback():
    assert convert(attachments=[{"fallback": "Deployed"}]) == "> Deployed"


def test_an_emoji_is_known_by_its_code_points_too():
    leaves = [
        {"type": "emoji", "name": "newer_than_our_list", "unicode": "1f44d-1f3fb"},
        {"type": "emoji", "name": "heart", "unicode": "2764"},
        {"type": "emoji", "name": "ours", "unicode": "not hex"},
        {"type": "usergroup", "usergroup_id": "S1"},
    ]
    assert convert(blocks=[section(section(*leaves), kind="rich_text")]) == "👍🏻❤️:ours:@group"


def test_a_title_that_is_bold_already_shows_no_marker():
    assert convert(attachments=[{"title": "**Firing** now"}]) == "> **Firing** now"
