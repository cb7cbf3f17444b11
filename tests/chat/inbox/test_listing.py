from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chat.factories import UserFactory
from chat.history import rights
from chat.history.append import append
from chat.history.record import Body
from chat.history.trim import trim
from chat.identity import people
from chat.inbox import listing
from chat.models import Chat, ChatMember
from chat.storage import keys
from chat.storage.client import redis
from tests.people import direct_of


def inbox(caller):
    return [(item["kind"], item["message"]["text"]) for item in caller.get("/inbox")["items"]]


def done(caller, *texts):
    items = caller.get("/inbox")["items"]
    sources = [item["source"] for item in items if item["message"]["text"] in texts]
    caller.post("/inbox/done", {"sources": sources})


def test_it_holds_mentions_followed_threads_and_direct_messages(anna, boris, chat, any_redis):
    direct = direct_of(anna, boris)
    anna.say(chat, "chatter")
    anna.say(chat, "unfollowed", thread=1)
    root = boris.say(chat, "@channel mine")["seq"]
    reply = anna.say(chat, "reply", thread=root)["seq"]
    anna.say(chat, "@boris in both", thread=root, also_to_chat=True)
    anna.say(chat, "@channel all")
    anna.say(direct, "hello")
    boris.say(direct, "hi")

    assert sorted(inbox(boris)) == [
        ("direct", "hello"),
        ("mention", "@boris in both"),
        ("mention", "@channel all"),
        ("thread", "reply"),
    ]
    item = boris.get("/inbox")["items"][-1]
    assert (item["chat_id"], item["seq"], item["thread"]) == (chat, reply, root)
    assert item["root"]["text"] == "@channel mine"

    for where, mark in (chat, {}), (chat, {"thread": root}), (direct, {}):
        boris.post(f"/chats/{where}/read", {"seq": 99, **mark})
    assert inbox(boris) == []


def test_what_is_done_leaves_and_the_rest_stays_unread(anna, boris, chat, any_redis):
    for text in "chatter", "@boris one", "@boris two":
        anna.say(chat, text)
    anna.say(chat, "@boris both", thread=1, also_to_chat=True)
    done(boris, "@boris two", "@boris both")

    assert inbox(boris) == [("mention", "@boris one")]
    summary = boris.get(f"/chats/{chat}")
    assert (summary["unread"], summary["mentions"], summary["unread_threads"]) == (2, 1, 0)


def test_a_direct_message_is_found_behind_many_of_ones_own(anna, boris, monkeypatch):
    monkeypatch.setattr(listing, "SHOWN", 2)
    direct = direct_of(anna, boris)
    anna.say(direct, "hello")
    for _ in range(8):
        boris.say(direct, "mine")
    assert inbox(boris) == [("direct", "hello")]

    for text in "two", "three":
        anna.say(direct, text)
    assert (inbox(boris), boris.get("/inbox")["more"]) == (
        [("direct", "three"), ("direct", "two")],
        True,
    )


def test_of_a_muted_chat_only_mentions_and_chosen_threads_show(anna, boris, chat):
    for where in chat, direct_of(anna, boris):
        boris.patch(f"/chats/{where}", {"muted": True})
        boris.say(where, "root")
        anna.say(where, "plain")
        anna.say(where, "@boris")
        anna.say(where, f"reply in {where}", thread=1)
    mention = ("mention", "@boris")
    assert sorted(inbox(boris)) == [mention, mention, ("thread", f"reply in {chat}")]


GOES = {
    "deleted": lambda anna, boris, chat: anna.delete(f"/chats/{chat}/messages/1"),
    "pruned": lambda anna, boris, chat: trim(chat, 2),
    "expired": lambda anna, boris, chat: redis().hset(keys.chat(chat).meta, "hidden_below", 2),
    "removed": lambda anna, boris, chat: anna.delete(f"/chats/{chat}/members/boris"),
}


@pytest.mark.parametrize("how", GOES)
def test_an_entry_and_a_saved_item_go_when_their_message_does(anna, boris, chat, how):
    anna.say(chat, "@boris")
    boris.put(f"/chats/{chat}/messages/1/save")
    assert len(inbox(boris)) == len(boris.get("/saved")["messages"]) == 1
    GOES[how](anna, boris, chat)
    assert inbox(boris) == boris.get("/saved")["messages"] == []


def test_both_say_when_their_first_message_expires(anna, boris, chat):
    sent_at = datetime.fromisoformat(anna.say(chat, "@boris")["sent_at"])
    boris.put(f"/chats/{chat}/messages/1/save")
    assert boris.get("/inbox")["expires_at"] is None

    redis().hset(keys.chat(chat).meta, "max_age", 3600)
    for path in "/inbox", "/saved":
        assert datetime.fromisoformat(boris.get(path)["expires_at"]) - sent_at == timedelta(hours=1)


def test_somebody_blocked_does_not_reach_it(anna, boris, chat):
    anna.say(chat, "@boris")
    boris.put("/me/blocks/anna")
    assert inbox(boris) == []


def test_five_hundred_chats_take_as_many_queries_as_five(boris):
    def queries_with(more_chats):
        known = list(Chat.objects.values_list("pk", flat=True))
        Chat.objects.bulk_create(Chat(title="channel") for _ in range(more_chats))
        chats = list(Chat.objects.exclude(pk__in=known))
        ChatMember.objects.bulk_create(ChatMember(chat=one, user=boris.user) for one in chats)
        for number, chat in enumerate(chats):
            author = UserFactory().pk if number % 25 == 0 else 0
            rights.store(chat.pk, {boris.id: "rw"}, grant=True, whole=True, personal=False)
            append(chat.pk, Body(text="root"), author_id=author)
            append(chat.pk, Body(text="@boris", thread=1, reply_to=1, mentions=[boris.id]))
        redis().delete(keys.PEOPLE)
        people._read_during.cache_clear()
        with CaptureQueriesContext(connection) as queries:
            items = boris.get("/inbox")["items"]
        return len(items), len(queries)

    boris.get("/inbox")
    assert [queries_with(5), queries_with(495)] == [(5, 4), (200, 4)]
