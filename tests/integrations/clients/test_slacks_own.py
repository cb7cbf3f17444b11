"""Slack's own libraries, unmodified, against a running site."""

import os
import re
import sys
import time
from pathlib import Path

import pytest
from django.conf import settings
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.storage import keys
from chat.storage.clock import now_ms
from integrations.socket_mode import queue
from tests.delayed.schedule import deliver
from tests.fixtures.waiting import wait_until

HERE = Path(__file__).parent
BOTS = {
    "python": [sys.executable, HERE / "bolt_bot.py"],
    "javascript": ["node", HERE / "bolt-bot.js"],
}


def fill(room, author):
    """All in one millisecond, as an import may bring them."""
    now = now_ms()
    load(room, [Record(Kind.TEXT, now, author.id, Body(text=str(n))) for n in range(1000)])


@pytest.fixture
def start(server, commands, bot):
    def start(command):
        env = dict.fromkeys(("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"), bot.token)
        process = commands.popen(command, env | {"SLACK_API_URL": f"{server.url}/slack/api/"})
        process.wait_for(lambda: len(queue.positions(bot.id)) >= keys.SHARDS)
        return process

    return start


def message(process, reader, room, seq):
    process.wait_for(lambda: reader.read(room, "limit=1")["last_seq"] >= seq, timeout=60)
    return reader.get(f"/chats/{room}/messages/{seq}")


@pytest.mark.parametrize("language", BOTS)
def test_bolt(language, anna, bot, room, start):
    if language == "javascript" and not (settings.BASE_DIR / "node_modules/@slack/bolt").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Bolt is missing: run `npm ci`.")
    fill(room, anna)
    anna.post("/me/commands", {"bot": "robot", "name": "deploy"})
    process = start(BOTS[language])

    anna.say(room, "Hi @robot")
    greeting = message(process, anna, room, 1002)
    assert (greeting["text"], greeting["thread"]) == ("Hello, @anna!", 1001)

    anna.post(f"/chats/{room}/commands", {"text": "/deploy 7"})
    version = message(process, anna, room, 1003)["extra"]["layout"]["version"]
    anna.post(f"/chats/{room}/messages/1003/clicks", {"control": 0, "version": version})
    assert message(process, anna, room, 1005)["text"] == "Read 1003"
    assert message(process, anna, room, 1003)["text"] == "Build 7 is approved"
    (file,) = message(process, anna, room, 1004)["files"]
    assert (file["name"], anna.client.get(file["url"]).getvalue()) == ("log.txt", b"all green")
    assert [one["text"] for one in bot.get("/delayed")["delayed"]] == ["Check it"]


def test_the_bot_in_the_docs(anna, room, start):
    page = (settings.BASE_DIR / "docs/bots.md").read_text()
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert len(code.splitlines()) <= 15
    process = start([sys.executable, "-c", code])
    anna.say(room, "Hi @robot")
    assert message(process, anna, room, 2)["thread"] == 1


def test_slack_sdk(server, anna, bot, room):
    client = WebClient(bot.token, f"{server.url}/slack/api/")
    fill(room, anna)
    channel = client.conversations_list()["channels"][0]["id"]
    pages = client.conversations_history(channel=channel, limit=150)
    messages = [message for page in pages for message in page["messages"]]
    assert [one["text"] for one in messages] == [str(n) for n in reversed(range(1000))]
    assert [one["ts"] for one in messages] == sorted({one["ts"] for one in messages}, reverse=True)

    content = bytes(range(256)) * 6000  # more than a form may hold
    root = messages[0]["ts"]
    file = client.files_upload_v2(
        channel=channel, content=content, filename="a.bin", thread_ts=root
    )
    assert bot.client.get(file["file"]["url_private"]).getvalue() == content
    assert (
        client.conversations_replies(channel=channel, ts=root)["messages"][1]["files"]
        == file["files"]
    )

    client.chat_scheduleMessage(channel="#night-ops", text="Due", post_at=int(time.time()) + 5)
    wait_until(lambda: (deliver(), anna.texts(room, "limit=1"))[1] == ["Due"])
    with pytest.raises(SlackApiError, match="channel_not_found"):
        client.chat_postMessage(channel="#nowhere", text="Lost")
