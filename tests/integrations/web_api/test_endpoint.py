import json
from urllib.parse import urlencode

import pytest
from django.test import Client

from chat.history import append
from integrations.web_api.registry import METHODS
from tests.integrations.shapes import SHAPES, fits

POST = "/slack/api/chat.postMessage"


def test_arguments_and_the_token_come_in_any_of_slacks_encodings(anna, bot, room, channel):
    blocks = json.dumps([{"type": "section", "text": {"type": "mrkdwn", "text": "*form*"}}])
    form = "application/x-www-form-urlencoded"
    Client().post(POST, {"token": bot.token, "channel": channel, "text": "multipart"})
    bot.client.post(POST, urlencode({"channel": channel, "blocks": blocks}), form)
    bot.client.get(POST, {"channel": channel, "text": "query"})
    bot.slack("chat.postMessage", channel=channel, text=12)
    assert anna.texts(room) == ["multipart", "**form**", "query", "12"]


def test_refusals_are_slacks_words_with_the_status_200(anna, bot):
    browser = Client()
    browser.force_login(anna.user)
    assert browser.post("/slack/api/auth.test").json()["error"] == "not_authed"
    assert (
        browser.post("/slack/api/auth.test", {"token": "xoxb-1"}).json()["error"] == "invalid_auth"
    )
    assert browser.post("/slack/api/api.test", {"a": "b"}).json() == {
        "ok": True,
        "args": {"a": "b"},
    }
    assert bot.error("api.test", error="mine") == "mine"
    assert bot.error("admin.apps.approve") == "unknown_method"
    assert bot.client.post(POST, "{", "application/json").json()["error"] == "invalid_json"
    assert bot.client.post(POST, "[]", "application/json").json()["error"] == "json_not_object"


def test_too_many_posts_get_429_and_when_to_retry(bot, channel, settings, monkeypatch):
    settings.TIDECHAT_RATE_LIMITS = True
    monkeypatch.setattr(append, "SEND_LIMIT", 1)
    bot.slack("chat.postMessage", channel=channel, text="one")
    response = bot.client.post(POST, {"channel": channel, "text": "two"})
    assert (response.status_code, response.json()["error"]) == (429, "ratelimited")
    assert 1 <= int(response["Retry-After"]) <= 30


@pytest.mark.parametrize("odd", ["", "\x00\ud800", "9" * 30, -1, 1e400, True, [[]], {"a": None}])
def test_no_argument_of_any_method_breaks_the_server(bot, channel, odd):
    ts = bot.slack("chat.postMessage", channel=channel, text="hello")["ts"]
    good = {"channel": channel, "text": "a", "name": "x"}
    good |= dict.fromkeys(("ts", "timestamp", "message_ts"), ts)
    names = "ts timestamp message_ts thread_ts text blocks attachments user users name topic email"
    names += " bot limit cursor oldest latest types post_at files filename length trigger_id"
    for method in METHODS:
        for args in (dict.fromkeys(names.split(), odd), {"channel": odd}, {"text": odd}):
            assert "ok" in bot._reply(method, good | args)


def test_every_method_has_a_shape_that_can_fail():
    assert {name for name in METHODS if not name.startswith(("views.", "dialog."))} <= set(SHAPES)
    assert fits({"channel": "C012345678", "ts": "1700000000.000001"}, SHAPES["chat.delete"])
    assert not fits({"channel": "C012345678", "ts": 1700000000.1}, SHAPES["chat.delete"])
    assert not fits({"channel": "C012345678"}, SHAPES["chat.delete"])
