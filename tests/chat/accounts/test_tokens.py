from datetime import datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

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


def client_with(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


def test_a_token_works_until_it_expires(anna, monkeypatch):
    made = anna.post("/me/tokens", {"name": "brief", "expires_in": 3600})
    end = datetime.fromisoformat(made["expires_at"])
    assert end - datetime.fromisoformat(made["created_at"]) <= timedelta(hours=1)
    for moment, status in [(end - timedelta(seconds=1), 200), (end, 401)]:
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        assert client_with(made["token"]).get("/api/v1/me").status_code == status


@pytest.mark.parametrize("seconds", [0, -1, 10**12, 1.5, "soon", True])
def test_a_lifetime_that_makes_no_sense_is_refused(anna, seconds):
    refusal = anna.post("/me/tokens", {"name": "x", "expires_in": seconds}, 400)
    assert "expires_in" in refusal["error"]["message"]


def test_limits_cannot_be_cut_off_a_token_or_changed(anna):
    token = anna.post("/me/tokens", {"name": "x", "read_only": True, "expires_in": 3600})["token"]
    plain, _read, until = token.rsplit("_", 2)
    for edited in (plain, f"{plain}_read", f"{plain}_{until}", f"{token}0"):
        assert client_with(edited).get("/api/v1/me").status_code == 401
    assert client_with(token).get("/api/v1/me").status_code == 200


def test_a_limited_token_reads_without_sql(anna, chat, django_assert_num_queries):
    token = anna.post("/me/tokens", {"name": "x", "read_only": True, "expires_in": 3600})["token"]
    with django_assert_num_queries(0):
        assert client_with(token).get(f"/api/v1/chats/{chat}/messages").status_code == 200
