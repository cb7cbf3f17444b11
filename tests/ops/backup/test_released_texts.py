"""Messages that 1.0.0 stored, escaped by its importers or not, read as they did there.

`save_texts` ran in a checkout of 1.0.0, and wrote the backup and what that release showed.
"""

import html
import json
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from chat.rooms.membership import enrol
from tests.people import Caller, channel_of
from tests.transfer.commands import import_slack, import_telegram
from tests.transfer.exports import said, telegram_chat, wrote
from tests.typed_texts import AS_TYPED

BACKUP = Path(__file__).with_name("texts") / "1.0.0.zip"
SHOWN = BACKUP.with_suffix(".json")
FORMATTED = [
    "*bold* _italic_ ~struck~ `a*b` **two** __under__ ~~gone~~ \\*not\\* :smile:",
    "# Title\n\n> quote\nlazy\n\n* a\n* b\n\n2. c\n2. d\n\n    code\n\n```py\nif a: b\n```",
    "| a | b |\n|---|--:|\n| `x|y` | 1 |",
    "https://example.com/Q4%20Report_(v2).pdf, https://a.io/_x_/?a=1&copy=2 www.example.com a@b.io",
    '[a_b](https://a.io/b "c") ![cat](https://a.io/cat.png) <https://a.io/x> [x](ftp://a.io)',
    "Long, with C:\\a\\.b, 2*3*4, __init__.py and &amp; in every line.\n" * 140,
]


def save_texts(command, tmp_path):
    texts = [*AS_TYPED, *FORMATTED]
    reader = Caller("reader")
    chat = channel_of(reader, title="typed")
    hook = urlsplit(reader.post(f"/chats/{chat}/webhooks", {"name": "CI"})["url"]).path
    for text in texts:
        reader.say(chat, text)
        reader.client.post(hook, {"text": text}, "application/json")
        reader.post("/delayed", {"chat_id": chat, "text": text, "send_at": "in 300 days"})
    slack = [said(n, html.escape(text, quote=False)) for n, text in enumerate(texts)]
    styled = [[text, {"type": "bold", "text": text.partition("\n")[0]}] for text in texts]
    telegram = telegram_chat([wrote(n, text) for n, text in enumerate(texts + styled, 1)])
    for report in import_slack(tmp_path / "s", slack), import_telegram(tmp_path / "t", telegram):
        enrol(report["chats"][0]["id"], [reader.id])
    BACKUP.parent.mkdir(exist_ok=True)
    command("backup", BACKUP)
    SHOWN.write_text(json.dumps(shown_by(reader.get), ensure_ascii=False, indent=0) + "\n")


def shown_by(get):
    shown = {"scheduled": sorted(visible(one) for one in get("/delayed")["delayed"])}
    for chat in get("/chats")["chats"]:
        messages = get(f"/chats/{chat['id']}/messages?limit=200")["messages"]
        if texts := [visible(one) for one in messages if one["kind"] == "text"]:
            shown[chat["title"]] = texts
    return shown


def visible(message):
    """Its words, and where each kind of formatting starts."""
    marked = re.sub(
        r"<(strong|em|s|code|li|h\d|td|blockquote|br)\b[^>]*>", r"‹\1›", message["html"]
    )
    words = " ".join(html.unescape(re.sub(r"<[^>]*>", "", marked)).split())
    return re.sub(r" ?(‹(?:li|td|br)›) ?", r"\1", words)


def test_what_a_release_stored_shows_the_same_text(new_install, command, settings, tmp_path):
    if os.environ.get("TIDECHAT_TEST_SAVE_TEXTS"):
        settings.SECRET_KEY = "set by hand, and so left out of the backup"
        save_texts(command, tmp_path)
    install = new_install()
    install.python("from ops.stores import schema; schema.rebuild_at([])")
    install.manage("restore", BACKUP)
    headers = {"Authorization": f"Bearer {install.manage('create_token', 'reader').out.strip()}"}
    with httpx.Client(
        base_url=f"{install.web().url}/api/v1", headers=headers, trust_env=False, timeout=60
    ) as web:
        shown = shown_by(lambda path: web.get(path).raise_for_status().json())
    then = json.loads(SHOWN.read_text())
    assert shown.keys() == then.keys() == {"scheduled", "typed", "general", "Team"}
    for title, texts in then.items():
        assert shown[title] == texts
