from datetime import datetime, timedelta

import pytest

from chat.history import invite_links
from chat.invite_links import actions
from chat.storage.clock import now_ms
from tests.people import channel_of, direct_of

DAY_MS = 86_400_000


def accept(person, token, status=200):
    return person.post(f"/invite-links/{token}/accept", status=status)


def test_a_link_lets_an_outsider_into_a_private_channel(anna, clara, chat, token):
    anna.say(chat, "welcome")
    clara.read(chat, status=404)

    assert accept(clara, token)["role"] == "member"
    assert clara.texts(chat) == ["welcome"]


def test_a_member_who_accepts_keeps_their_role(anna, token):
    assert accept(anna, token)["role"] == "owner"


def test_links_are_for_the_owner_and_admins(anna, boris, clara, chat, links, token):
    for person, status in [(boris, 403), (clara, 404)]:
        person.get(links, status)
        person.post(links, {}, status)
        person.delete(f"{links}/{token}", status)

    anna.patch(f"/chats/{chat}/members/boris", {"role": "admin"})
    boris.post(links, {})
    makers = {link["created_by"]["username"] for link in boris.get(links)["links"]}
    assert makers == {"anna", "boris"}


def test_a_revoked_link_is_dead_and_the_others_live(anna, clara, links, token):
    other = anna.post(links, {})
    anna.delete(f"{links}/{token}")

    assert "revoked" in accept(clara, token, 404)["error"]["message"]
    assert anna.get(links)["links"] == [other]
    accept(clara, other["token"])


def test_a_link_is_revoked_only_through_its_own_channel(clara, token):
    clara.delete(f"/chats/{channel_of(clara)}/invite-links/{token}", 404)
    accept(clara, token)


def test_a_link_lasts_a_week_unless_told_otherwise(anna, clara, links, monkeypatch):
    usual, endless = anna.post(links, {}), anna.post(links, {"expires_in": None})
    made, expiry = (datetime.fromisoformat(usual[key]) for key in ("created_at", "expires_at"))
    assert expiry - made == timedelta(days=7)

    monkeypatch.setattr(actions, "now_ms", lambda: now_ms() + 7 * DAY_MS)
    assert "expired" in accept(clara, usual["token"], 404)["error"]["message"]
    assert anna.get(links)["links"] == [endless]
    accept(clara, endless["token"])


@pytest.mark.parametrize("seconds", [0, -1, 10**20, "soon", True])
def test_a_senseless_lifetime_is_refused(anna, links, seconds):
    assert "expires_in" in anna.post(links, {"expires_in": seconds}, 400)["error"]["message"]


def test_a_link_dies_for_good_when_its_maker_is_removed(anna, boris, clara, chat, links):
    anna.patch(f"/chats/{chat}/members/boris", {"role": "admin"})
    token = boris.post(links, {})["token"]
    anna.delete(f"/chats/{chat}/members/boris")
    accept(boris, token, 404)

    anna.post(f"/chats/{chat}/members", {"username": "boris"})
    accept(clara, token, 404)


def test_a_deactivated_makers_link_is_dead(anna, clara, token):
    anna.user.is_active = False
    anna.user.save()
    accept(clara, token, 404)


def test_a_secret_opens_only_its_own_channel(anna, clara, token):
    other = channel_of(anna, private=True)
    accept(clara, f"{other}-{token.partition('-')[2]}", 404)


def test_a_cut_off_link_says_so(clara, token):
    assert "incomplete" in accept(clara, token[:-3], 404)["error"]["message"]


def test_nobody_joins_an_archived_channel(anna, clara, chat, links, token):
    anna.patch(f"/chats/{chat}", {"archived": True})
    assert accept(clara, token, 403)["error"]["code"] == "archived"
    anna.post(links, {}, 403)


def test_only_channels_have_links(anna, boris, clara):
    group = anna.post("/chats", {"kind": "group", "members": ["boris", "clara"]})["id"]
    anna.post(f"/chats/{group}/invite-links", {}, 400)
    anna.post(f"/chats/{direct_of(anna, boris)}/invite-links", {}, 403)


def test_only_working_links_count_toward_the_limit(anna, chat, links, monkeypatch):
    for _ in range(actions.MAX_LINKS):
        anna.post(links, {})
    assert anna.post(links, {}, 409)["error"]["code"] == "too_many_links"

    monkeypatch.setattr(actions, "now_ms", lambda: now_ms() + 8 * DAY_MS)
    anna.post(links, {})
    assert len(invite_links.of_chat(chat)) == 1


def test_deleting_a_channel_removes_its_links(anna, chat, token):
    assert invite_links.of_chat(chat)
    anna.delete(f"/chats/{chat}")
    assert invite_links.of_chat(chat) == {}
