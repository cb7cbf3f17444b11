from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from chat.models import AuditEntry
from chat.rooms import actions
from chat.storage.client import redis
from tests.people import Caller, channel_of, direct_of


def roles(caller, chat):
    return {one["username"]: one["role"] for one in caller.get(f"/chats/{chat}/members")["members"]}


def test_two_people_have_one_direct_chat_named_after_the_other(anna, boris):
    chat = anna.post("/chats", {"kind": "direct", "members": ["@BORIS", "anna"]})

    assert (chat["title"], chat["peer"]["username"]) == ("boris", "boris")
    assert direct_of(boris, anna) == chat["id"]
    assert [one["title"] for one in boris.get("/chats")["chats"]] == ["anna"]
    anna.delete(f"/chats/{chat['id']}/members/anna", 400)


def test_opening_it_from_both_sides_at_once(anna, boris):
    def open_chat(pair):
        try:
            return actions.open_direct(pair[0].actor, [pair[1].username]).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(open_chat, [(anna, boris), (boris, anna)] * 2))) == 1


def test_groups_and_saved_messages(anna, boris, clara):
    group = anna.post("/chats", {"kind": "group", "members": ["boris", "clara"]})
    saved = anna.post("/chats", {"kind": "saved"})

    assert (group["title"], group["private"]) == ("boris, clara", True)
    assert saved["id"] == direct_of(anna, anna)
    boris.read(saved["id"], status=404)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"kind": "direct"}, 400, "exactly one"),
        ({"kind": "direct", "members": ["boris", "clara"]}, 400, "start a group"),
        ({"kind": "direct", "members": ["nobody"]}, 404, "nobody"),
        ({"kind": "channel", "title": "  "}, 400, "needs a title"),
        ({"kind": "channel", "title": "x" * 101}, 400, "100 characters"),
        ({"kind": "room"}, 400, "kind"),
    ],
)
def test_a_bad_chat_is_refused_by_name(anna, boris, clara, body, status, cause):
    assert cause in anna.post("/chats", body, status)["error"]["message"]
    assert anna.get("/chats")["chats"] == []


def test_browsing_joining_and_leaving(anna, boris):
    chat = anna.post("/chats", {"kind": "channel", "title": "Waves 🌊"})["id"]
    anna.post("/chats", {"kind": "channel", "title": "Hidden waves", "private": True})
    anna.say(chat, "welcome")

    listed = {"id": chat, "title": "Waves 🌊", "topic": "", "members": 1, "joined": False}
    assert boris.get("/channels?q=WAVE")["channels"] == [listed]
    assert boris.read(chat, status=403)["error"]["code"] == "not_a_member"
    boris.post(f"/chats/{chat}/members", {"username": "boris"})
    assert boris.texts(chat) == ["welcome"]
    boris.delete(f"/chats/{chat}/members/boris")
    boris.say(chat, "still here?", 403)


def test_a_private_chat_looks_like_none_to_an_outsider(clara, chat):
    assert clara.read(chat, status=404) == clara.read(chat + 1000, status=404)
    clara.say(chat, "hi", 404)
    clara.post(f"/chats/{chat}/members", {"username": "clara"}, 404)


def test_roles(anna, boris, clara, chat):
    boris.post(f"/chats/{chat}/members", {"username": "clara"})
    boris.delete(f"/chats/{chat}/members/clara", 403)
    boris.patch(f"/chats/{chat}", {"topic": "mine"}, 403)

    anna.patch(f"/chats/{chat}/members/boris", {"role": "admin"})

    assert boris.patch(f"/chats/{chat}", {"topic": "ours"})["topic"] == "ours"
    boris.patch(f"/chats/{chat}", {"private": False}, 403)
    boris.delete(f"/chats/{chat}/members/anna", 403)
    boris.delete(f"/chats/{chat}", 403)
    boris.delete(f"/chats/{chat}/members/clara")
    anna.patch(f"/chats/{chat}/members/boris", {"role": "owner"})
    assert roles(anna, chat) == {"anna": "admin", "boris": "owner"}


def test_an_owner_who_leaves_is_followed_by_an_admin(anna, boris, clara):
    chat = channel_of(anna, boris, clara)
    anna.patch(f"/chats/{chat}/members/clara", {"role": "admin"})
    anna.delete(f"/chats/{chat}/members/anna")
    assert roles(boris, chat) == {"boris": "member", "clara": "owner"}


def test_an_archived_chat_is_read_only(anna, boris, chat):
    boris.say(chat, "last words")
    anna.patch(f"/chats/{chat}", {"archived": True})

    assert boris.say(chat, "more", 403)["error"]["code"] == "archived"
    assert boris.texts(chat) == ["last words"]
    anna.patch(f"/chats/{chat}", {"archived": False})
    boris.say(chat, "more")


def test_blocking_closes_the_direct_chat_for_both(anna, boris):
    chat = direct_of(anna, boris)
    anna.put("/me/blocks/boris")

    assert [one.say(chat, "hi", 403)["error"]["code"] for one in (anna, boris)] == ["blocked"] * 2
    assert not boris.get(f"/chats/{chat}")["can_write"]
    boris.post("/chats", {"kind": "group", "members": ["anna"]}, 403)
    anna.delete("/me/blocks/boris")
    boris.say(chat, "hi")


def test_muting_is_ones_own(anna, boris, chat):
    assert boris.patch(f"/chats/{chat}", {"muted": True})["muted"]
    assert not anna.get(f"/chats/{chat}")["muted"]


def test_deleting_a_chat_erases_its_history(anna, boris, chat):
    boris.say(chat, "hello @anna")
    anna.delete(f"/chats/{chat}")

    boris.read(chat, status=404)
    assert redis().keys(f"*chat:{chat}:*") == []


def test_the_list_takes_the_same_queries_for_any_number_of_chats(anna, django_assert_num_queries):
    for _ in range(5):
        direct_of(anna, Caller())
        channel_of(anna)
    with django_assert_num_queries(3):
        assert len(anna.get("/chats")["chats"]) == 10


def test_what_an_administrator_does_in_anothers_channel_is_recorded(anna, boris):
    root = Caller(is_staff=True)
    chat = channel_of(anna, boris, root)
    boris.say(chat, "spam")

    root.patch(f"/chats/{chat}", {"topic": "calm"})
    root.delete(f"/chats/{chat}/messages/1")
    root.delete(f"/chats/{chat}/members/boris")
    root.delete(f"/chats/{chat}")

    assert [str(entry) for entry in AuditEntry.objects.filter(by_id=root.id).order_by("pk")] == [
        "Changed: topic",
        "Deleted message 1",
        "Removed boris",
        "Deleted the chat",
    ]


@pytest.mark.parametrize("fields", [{"is_bot": True}, {"is_active": False}])
def test_only_an_active_person_can_be_made_the_owner(anna, fields):
    other = Caller(**fields)
    chat = channel_of(anna, other)

    anna.patch(f"/chats/{chat}/members/{other.username}", {"role": "owner"}, 400)

    assert roles(anna, chat)["anna"] == "owner"
