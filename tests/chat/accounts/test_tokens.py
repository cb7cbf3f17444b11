import pytest
from django.test import Client

from chat.accounts import tokens
from chat.models import ApiToken
from chat.storage.client import redis
from tests.chat.accounts.conftest import is_logged_in
from tests.people import channel_of


def using(made):
    return Client(headers={"Authorization": f"Bearer {made['token']}"})


@pytest.fixture
def bot(anna):
    anna.post("/me/bots", {"username": "deploy", "display_name": "Deploy bot"})
    return using(anna.post("/me/tokens", {"name": "CI", "bot": "@Deploy"}))


def test_a_token_is_stored_nowhere_and_ends_when_revoked(anna, boris):
    made = anna.post("/me/tokens", {"name": "laptop"})
    assert is_logged_in(using(made))
    stored = [list(ApiToken.objects.values()), anna.get("/me/tokens")]
    stored += [redis().smembers(key) for key in redis().keys("*:credentials")]
    assert made["token"][-48:] not in str(stored)
    boris.delete(f"/me/tokens/{made['id']}", 404)
    anna.delete(f"/me/tokens/{made['id']}")
    assert not is_logged_in(using(made))


def test_a_bot_has_only_its_own_chats(anna, chat, bot):
    def say():
        return bot.post(f"/api/v1/chats/{chat}/messages", {"text": "done"}, "application/json")

    assert say().status_code == 404
    anna.post(f"/chats/{chat}/members", {"username": "deploy"})
    assert say().json()["author_name"] == "Deploy bot"


def test_only_its_owner_controls_a_bot(anna, boris, bot):
    boris.post("/me/tokens", {"name": "mine", "bot": "deploy"}, 404)
    boris.delete("/me/bots/deploy", 404)
    anna.post("/me/tokens", {"name": "his", "bot": "boris"}, 404)
    assert bot.post("/api/v1/me/tokens", {"name": "x"}, "application/json").status_code == 403
    assert bot.post("/api/v1/me/bots", {"username": "x"}, "application/json").status_code == 403
    anna.delete("/me/bots/deploy")
    assert not is_logged_in(bot)
    assert anna.get("/me/bots") == {"bots": []}


def test_a_bot_stops_with_its_owner(admin, bot):
    admin.patch("/site/users/anna", {"is_active": False})
    assert not is_logged_in(bot)
    admin.patch("/site/users/deploy", {"is_active": True}, 400)
    for name in ("anna", "deploy"):
        admin.patch(f"/site/users/{name}", {"is_active": True})
    assert is_logged_in(bot)


def test_a_bot_leaves_a_private_chat_with_its_owner(anna, boris, bot):
    statuses = []
    for private in (True, False):
        chat = channel_of(boris, anna, private=private)
        anna.post(f"/chats/{chat}/members", {"username": "deploy"})
        boris.delete(f"/chats/{chat}/members/anna")
        statuses.append(bot.get(f"/api/v1/chats/{chat}/messages").status_code)
    assert statuses == [404, 200]


def test_limits_and_names(anna, bot, monkeypatch):
    anna.post("/me/tokens", {"name": "  "}, 400)
    anna.post("/me/bots", {"username": "ANNA"}, 409)
    monkeypatch.setattr(tokens, "MAX_TOKENS", 2)
    monkeypatch.setattr(tokens, "MAX_BOTS", 1)
    assert "Revoke one" in anna.post("/me/tokens", {"name": "more"}, 400)["error"]["message"]
    assert "Delete one" in anna.post("/me/bots", {"username": "more"}, 400)["error"]["message"]
