from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.test import Client

from chat.identity.credentials import Credential
from integrations.models import SlashCommand
from integrations.socket_mode import requests
from tests.integrations.bots import user_id
from tests.people import channel_of


@pytest.fixture
def deploy(anna, bot):
    return anna.post("/me/commands", {"bot": "robot", "name": "/Deploy", "description": "Ships"})


def run(caller, room, text, status=200, **fields):
    return caller.post(f"/chats/{room}/commands", {"text": text, **fields}, status)


def test_a_command_is_offered_and_taken_only_where_its_bot_is(anna, room, deploy):
    def offered(chat_id, typed):
        found = anna.get(f"/chats/{chat_id}/completions?q={typed}")["completions"]
        return [one["text"] for one in found]

    elsewhere = channel_of(anna)
    assert offered(room, "/d") == ["/deploy"] and offered(elsewhere, "/d") == []
    assert {"/deploy", "/invite", "/later", "/mute", "/remind"} <= set(offered(room, "/"))
    for text in ("/deploy/log", "/tmp is full", " /deploy"):
        assert run(anna, room, text) == {"is_command": False, "note": ""}


def test_a_command_in_a_chat_without_its_bot_is_not_said_aloud(anna, boris, room, deploy):
    elsewhere = channel_of(anna, boris)
    assert "@robot" in run(anna, elsewhere, "/deploy a secret", 409)["error"]["message"]
    assert not run(boris, elsewhere, "/deploy")["is_command"], "He has never met this bot."
    anna.post(f"/chats/{room}/members", {"username": "boris"})
    run(boris, elsewhere, "/deploy", 409)


def test_registering(anna, boris, deploy):
    boris.post("/me/commands", {"bot": "robot", "name": "mine"}, 404)
    anna.post("/me/commands", {"bot": "robot", "name": "two words"}, 400)
    anna.post("/me/commands", {"bot": "robot", "name": "remind"}, 409)
    anna.post("/me/commands", {"bot": "robot", "name": "deploy", "description": "New"})
    assert anna.get("/me/commands")["commands"] == [deploy | {"description": "New"}]
    anna.delete("/me/bots/robot")
    assert not SlashCommand.objects.exists()


def test_the_bot_answers_at_once_and_later(
    anna, bot, room, channel, deploy, open_socket, server, settings
):
    anna.say(room, "root")
    answer = {"text": "*On it*", "response_type": "in_channel"}
    heard = open_socket(bot).answering(
        lambda: run(anna, room, "/deploy a<b", thread=1), answer | {"unused": "x" * 10_000}
    )
    sent = {"command": "/deploy", "text": "a&lt;b", "user_id": user_id(anna), "channel_id": channel}
    assert heard.items() >= sent.items()
    assert heard["response_url"].startswith(server.url), "It must not depend on the person's Host."

    settings.TIDECHAT_RATE_LIMITS = True
    path, later = urlsplit(heard["response_url"]).path, answer | {"text": "Done"}
    statuses = [Client().post(path, later, "application/json").status_code for _ in range(6)]
    assert statuses == [200] * 5 + [404]
    assert Client().post(path + "x", later, "application/json").status_code == 404
    assert anna.texts(room) == ["root", "**On it**", *["Done"] * 5]
    assert {one["thread"] for one in anna.read(room)["messages"][1:]} == {1}


def test_a_bot_that_is_away_or_silent(anna, bot, room, deploy, monkeypatch):
    assert "is not connected" in run(anna, room, "/deploy", 409)["error"]["message"]
    monkeypatch.setattr(requests, "ANSWER_SECONDS", 1)
    requests.keep_alive(Credential(bot.id, "token"), "died http://localhost")
    assert run(anna, room, "/deploy", 409)["error"]["code"] == "bot_silent"
    assert requests.take(bot.id) == [], "It would be carried out after the person was told no."


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("/remind me to call Boris tomorrow at 10", "call Boris"),
        ("/remind me tomorrow at 10 to call Boris", "call Boris"),
        ("/remind мне завтра в 10 позвонить Борису", "позвонить Борису"),
        ("/later tomorrow 10:00 Good morning,\nall", "Good morning,\nall"),
    ],
)
def test_remind_and_later(anna, room, typed, text):
    assert "10:00" in run(anna, room, typed)["note"]
    (entry,) = anna.get("/delayed")["delayed"]
    assert entry["text"] == text and "T10:00" in entry["send_at"]
    assert (entry["chat_id"] == room) == typed.startswith("/later")


@pytest.mark.parametrize(
    "typed",
    [
        "/later",
        "/later hello",
        "/later tomorrow 10:00",
        "/remind @boris x at 5pm",
        "/invite",
        "/mute him",
    ],
)
def test_a_command_that_is_not_understood_does_nothing(anna, room, typed):
    assert typed.split()[0] in run(anna, room, typed, 400)["error"]["message"]
    assert anna.get("/delayed")["delayed"] == []


def test_mute_and_invite(anna, boris, clara, room):
    for muted in (True, False):
        run(anna, room, "/mute")
        assert anna.get(f"/chats/{room}")["muted"] is muted
    run(anna, room, "/invite @boris @clara")
    assert boris.texts(room) == clara.texts(room) == []


def test_a_socket_that_may_only_read_hears_events_and_gets_no_way_to_answer(
    anna, bot, room, deploy, open_socket
):
    token = anna.post("/me/tokens", {"name": "x", "bot": "robot", "read_only": True})["token"]
    reader = open_socket(SimpleNamespace(headers={"Authorization": f"Bearer {token}"}))
    assert run(anna, room, "/deploy", 409)["error"]["code"] == "bot_away"
    anna.say(room, "hello")
    assert reader.event()["text"] == "hello"
