import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from attention.gathering import Gatherer
from chat.history import feed
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from retention.models import SitePolicy
from tests.people import Caller, channel_of, direct_of


def test_a_tab_and_a_device_are_told_the_same(anna, boris, chat, phone, notify, listen):
    tab = listen(anna)
    boris.say(chat, "small talk")
    boris.say(chat, "**@anna** the ferry")
    boris.say(chat, "more of it")
    notify()
    assert phone.pushes == [tab.expect("notification")["notification"]]
    assert phone.pushes[0] == {
        "kind": "message",
        "tag": f"tidechat:{anna.id}:{chat}",
        "title": f"{boris.user.name} · harbour",
        "body": "@anna the ferry",
        "url": f"/chats/{chat}?at=2",
        "chat_id": chat,
        "seq": 2,
        "urgent": False,
    }


def test_a_burst_gives_one_for_its_last_unread_message(any_redis, service, new_notifier, request):
    anna, boris = Caller(), Caller()
    phone, direct = service.subscribe(anna), direct_of(anna, boris)
    notify = request.getfixturevalue("notify")
    for text in ("one", "two", "three"):
        boris.say(direct, text)
    boris.delete(f"/chats/{direct}/messages/3")
    notify()
    notify(60)
    assert phone.seqs == [2]


@pytest.mark.parametrize(
    "reason",
    [
        lambda anna, boris, chat: anna.post(f"/chats/{chat}/read", {"seq": 1}),
        lambda anna, boris, chat: anna.patch(f"/chats/{chat}", {"muted": True}),
        lambda anna, boris, chat: anna.put(f"/chats/{chat}/notifications", {"level": "nothing"}),
        lambda anna, boris, chat: anna.put("/me/blocks/boris"),
        lambda anna, boris, chat: anna.delete(f"/chats/{chat}/members/anna"),
        lambda anna, boris, chat: boris.delete(f"/chats/{chat}/messages/1"),
        lambda anna, boris, chat: boris.patch(f"/chats/{chat}/messages/1", {"text": "nobody"}),
    ],
    ids=["read", "muted", "nothing", "blocked", "left", "deleted", "edited"],
)
@pytest.mark.parametrize("when", ["before the first try", "before a later try"])
def test_nothing_is_pushed_once(anna, boris, chat, phone, notify, reason, when):
    boris.say(chat, "@anna")
    if when == "before a later try":
        phone.answers = [(503, {})]
        notify()
        assert phone.requests == 1
    reason(anna, boris, chat)
    notify(60)
    assert phone.pushes == []


def test_each_chats_level_and_keywords(anna, boris, chat, direct, phone, notify):
    def told_of(chat_id, text):
        before = len(phone.accepted)
        boris.say(chat_id, text)
        notify()
        return len(phone.accepted) > before

    def level(chat_id):
        return anna.get(f"/chats/{chat_id}/notifications")["level"]

    assert (level(chat), level(direct)) == ("mentions", "everything")
    assert not told_of(chat, "the ferry")
    anna.patch("/me/notifications", {"keywords": ["ferry"]})
    assert told_of(chat, "the ferry") and not told_of(chat, "the bus")
    anna.patch("/me/notifications", {"keywords": []})
    anna.put(f"/chats/{chat}/notifications", {"level": "everything"})
    anna.put(f"/chats/{direct}/notifications", {"level": "mentions"})
    assert told_of(chat, "the bus") and told_of(direct, "@anna") and not told_of(direct, "hello")
    anna.put(f"/chats/{chat}/notifications", {"level": "nothing"})
    assert anna.get(f"/chats/{chat}")["muted"] and level(chat) == "nothing"
    anna.patch(f"/chats/{chat}", {"muted": False})
    assert level(chat) == "everything"


def test_a_thread_tells_its_followers_until_they_read_or_leave_it(anna, boris, chat, phone, notify):
    mine, other = anna.say(chat, "mine")["seq"], boris.say(chat, "his")["seq"]
    reply = boris.say(chat, "a reply", thread=mine)["seq"]
    boris.say(chat, "a reply", thread=other)
    notify()
    read = boris.say(chat, "read at once", thread=mine)["seq"]
    anna.post(f"/chats/{chat}/read", {"seq": read, "thread": mine})
    notify()
    anna.delete(f"/chats/{chat}/threads/{mine}/follow")
    boris.say(chat, "after leaving", thread=mine)
    notify()
    assert phone.seqs == [reply]


def test_own_and_imported_messages_are_no_news(anna, boris, direct, phone, notify):
    anna.say(direct, "@channel")
    load(direct, [Record(Kind.TEXT, now_ms(), boris.id, Body(text="imported"))])
    notify()
    assert phone.pushes == []


@pytest.mark.parametrize("why", ["disappears", "disappears above a floor", "chosen"])
def test_a_push_without_text(anna, boris, phone, notify, why):
    if why == "disappears above a floor":
        policy = SitePolicy.current()
        policy.floor_count = 5
        policy.save()
    if why == "chosen":
        anna.patch("/me/notifications", {"show_text": False})
    else:
        for person in (anna, boris):
            person.patch("/me/settings", {"history": {"type": "age", "value": 3600}})
    seq = boris.say(direct_of(anna, boris), "a secret")["seq"]
    notify()
    [push] = phone.pushes
    assert (push["seq"], push["body"]) == (seq, "New message")
    assert "secret" not in json.dumps(push)


def test_it_speaks_the_readers_language_and_fits_a_push(anna, service, notify):
    anna.patch("/me/settings", {"language": "ru"})
    phone, bot = service.subscribe(anna), Caller(is_bot=True, display_name="🌊" * 80)
    bot.say(channel_of(bot, anna, title="🌊" * 100), "@anna " + "🌊\x01" * 4000, urgent=True)
    notify()
    assert phone.pushes[0]["title"].startswith("Срочно: 🌊")


def test_what_the_feed_has_lost_is_found_in_the_lists(boris, direct, phone, notify):
    boris.say(direct, "hello")
    feed.restart()
    notify()
    assert phone.seqs == [1]


def test_a_damaged_chat_holds_up_no_other(boris, chat, direct, phone, notify):
    boris.say(chat, "@anna")
    boris.say(direct, "hello")
    redis().lset(keys.chat(chat).history, 0, b"\x01\x01" + bytes(12) + b"\xc1")
    notify()
    assert [push["chat_id"] for push in phone.pushes] == [direct]


def test_queries_do_not_grow_with_the_people_told(boris, service, notify):
    def queries_for(size):
        people = [Caller() for _ in range(size)]
        phones = [service.subscribe(one) for one in people]
        boris.say(channel_of(boris, *people), "@channel")
        with CaptureQueriesContext(connection) as queries:
            notify()
        assert [phone.seqs for phone in phones] == [[1]] * size
        return len(queries)

    queries_for(1)
    assert queries_for(2) == queries_for(12)


def test_small_talk_in_a_channel_loads_none_of_its_people(boris, chat, notify, monkeypatch):
    loaded, members = [], Gatherer.members
    monkeypatch.setattr(Gatherer, "members", lambda *args: loaded.append(members(*args)) or [])
    boris.say(chat, "small talk")
    notify()
    assert loaded == [[]]
