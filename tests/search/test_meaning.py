from datetime import UTC, datetime

import pytest

from chat.history.append import append
from chat.history.load import load
from chat.history.record import Attachment, Body, Kind, Record
from chat.storage.clock import to_ms
from search import actions
from tests.delayed.schedule import schedule
from tests.people import Caller, channel_of
from tests.search.searching import found, search

pytestmark = pytest.mark.usefixtures("any_index")

# A query, what it finds, and what it must not.
CASES = [
    ("суббота", "в субботу", "в субтитрах"),
    ("озера", "на озере", "озеленение"),
    ("deploying", "deployed", "deplore"),
    ("companies", "our company", "a companion"),
    ("cafe", "Café", "caffeine"),
    ("wifi", "wi-fi", "wife"),
    ("don't", "don’t", "done"),
    ("“low tide”", "at low tide", "tide is low"),
    ("«у причала»", "ждём у причала", "причала у нас нет"),
    ('"ferry was', "the ferry was here", "was it a ferry"),
    ('"high water"', "**high** water", "water, high"),
    ('"spring flood"', "spring\nflood", "flood in spring"),
    ('"the plan works"', "[the plan](https://example.com) works", "works the plan"),
    ("boat late?", "late again, this boat", "this boat"),
    ("пароль, сейф", "сейф и пароль", "только пароль"),
    ("ферт,шквал", "шквал ферт", "шквал"),
    ("arbou", "harbour", "harbor"),
    ("天气", "今天天气很好", "今天很好"),
    ("猫", "我的猫", "我的狗"),
    ("c++ (", "c++ (new)", "c++ new"),
    ("---", "a --- b", "a - b"),
    ("gull -fish", "a gull", "a gull with fishes"),
    ('crab -"hermit crab"', "a crab, no hermit", "a hermit crab"),
    ("rm -rf", "rm -rf /tmp/a", "rm, then rf"),
    ("-xvf", "tar -xvf", "tar"),
    ("-Xzf", "tar -xzf", "xzf is no option here"),
    ('-"neap tide"', "a spring tide", "a neap tide"),
    ("👍", "fine :thumbsup:", "thumbsup"),
    (":tada:", "done 🎉", "done 👍"),
    ("logged in: never", "logged in: never", "logged never"),
]


def test_queries_as_people_type_them(anna, chat):
    for typed, hit, miss in CASES:
        own = channel_of(anna)
        load(own, [Record(Kind.TEXT, 1, anna.id, Body(text=text)) for text in (hit, miss)])
        assert found(anna, typed, chat_id=own) == [hit], typed


def test_from_takes_any_name_and_offers_a_choice(anna):
    berg, lund = Caller("ib", display_name="Ivan Berg"), Caller("il", display_name="Ivan Lund")
    chat = channel_of(anna, berg, lund)
    for person in anna, berg, lund:
        person.say(chat, f"word {person.username}")
    append(chat, Body(text="word outside", author_name="Пётр Седов"))

    for typed in "from:berg", 'from:"ivan berg"', "from: ib", "from:Ivan Berg word":
        assert found(anna, typed) == ["word ib"], typed
    assert found(anna, "from:me") == ["word anna"]
    assert found(anna, "word -from:me -from:il") == ["word outside", "word ib"]
    assert found(anna, "седов") == found(anna, "from:петр") == ["word outside"]
    assert found(anna, "from:петр absent") == []
    assert search(anna, "from:nobody", 404)["error"]["code"] == "unknown_user"
    offered = search(anna, "from:ivan word")["suggestions"]
    assert [one["label"] for one in offered] == ["Ivan Berg (@ib)", "Ivan Lund (@il)"]
    assert found(anna, offered[1]["query"]) == ["word il"]


def test_in_takes_a_title_without_quotes_or_as_a_message_links_it(anna):
    for title in "Ночная смена", "design", "design team":
        anna.say(channel_of(anna, title=title), f"team of {title}")

    for typed in "in:Ночная смена team", "in:ночная-смена", "team in:#ночная-смена":
        assert found(anna, typed) == ["team of Ночная смена"], typed
    assert found(anna, "in:design team") == ["team of design"]
    assert found(anna, "in:design-team") == ["team of design team"]
    assert found(anna, "team -in:ночная смена -in:design") == ["team of design team"]


def test_dates_are_the_readers_own(anna, chat):
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    days = {"30th": (3, 30, 14), "31st": (3, 30, 15), "April": (3, 31, 15)}
    times = {text: to_ms(datetime(2025, *at, tzinfo=UTC)) for text, at in days.items()}
    load(chat, [Record(Kind.TEXT, time, anna.id, Body(text=text)) for text, time in times.items()])
    anna.say(chat, "now")

    for typed in "2025-03-31", "31.03.2025", "31.3.25", "3/31/2025", "31/03/2025":
        assert found(anna, f"on:{typed}") == ["31st"], typed
    assert found(anna, "before:2025-03-31") == ["30th"]
    assert found(anna, "after:2025-03-30 before:yesterday") == ["April", "31st"]
    assert found(anna, "on:2025-03") == ["31st", "30th"]
    assert found(anna, "after:2025") == found(anna, "after:вчера") == ["now"]


def test_has_and_is(anna, chat):
    paper, photo = Attachment("a", "a.txt", 1, "text/plain"), Attachment("b", "b", 1, "", 1, 1)
    append(chat, Body(text="paper", files=[paper]))
    append(chat, Body(text="photo", files=[photo]))
    anna.say(chat, "see https://example.com")
    anna.say(chat, "reply", thread=1)
    assert found(anna, "is:pinned") == []
    anna.put(f"/chats/{chat}/messages/1/pin")

    assert found(anna, "has:file") == ["photo", "paper"]
    assert found(anna, "HAS:Images") == ["photo"]
    assert found(anna, "has:file -has:image") == found(anna, "is:pinned") == ["paper"]
    assert found(anna, "has:link") == ["see https://example.com"]
    assert found(anna, "is:thread") == ["reply"]


def test_an_unknown_value_is_named(anna):
    for typed in "has:wings", "is:red", "on:someday", "before:2025-02-30", "after:03/04/2025":
        assert typed.partition(":")[2] in search(anna, typed, 400)["error"]["message"]


def test_only_ones_own_scheduled_messages_are_found(anna, boris, chat):
    schedule(anna, chat, "the ferries leave")
    schedule(anna, chat, "something else")

    (only,) = search(anna, "ferry")["scheduled"]
    assert "<mark>ferries</mark>" in only["html"]
    assert search(boris, "ferry")["scheduled"] == []


def test_best_first_gives_every_hit_once(anna, chat, monkeypatch):
    texts = ["low tide", "the tide is low", "low tides", "below the riptide"]
    for text in texts:
        anna.say(chat, text)
    ranked = found(anna, "low tide", order="best")
    assert (ranked[0], ranked[-1]) == (texts[0], texts[-1])

    monkeypatch.setattr(actions, "HITS_PER_PAGE", 2)
    monkeypatch.setattr(actions, "RANKED_TOGETHER", 3)
    paged, cursor = [], ""
    while cursor is not None:
        page = search(anna, "low tide", order="best", cursor=cursor)
        paged += [message["text"] for message in page["messages"]]
        cursor = page["cursor"]
        anna.say(chat, "low tide again")
    assert sorted(paged) == sorted(texts)


def test_the_other_layout_and_near_spellings_come_only_from_ones_own_chats(anna, clara, chat):
    anna.say(chat, "привет, the harbour is closed")
    assert found(anna, "ghbdtn") == []

    def offered(caller, typed):
        reply = caller.get(f"/search/suggestions?q={typed}")
        return [one["query"] for one in reply["suggestions"]]

    assert offered(anna, "ghbdtn from:me") == ["привет from:me"]
    assert offered(anna, "рфкищгк") == ["harbour"]
    for typed in "harbuor", "habour", "harrbour", "harbout", "jarbour":
        assert offered(anna, f"closed {typed}") == ["closed harbour"]
    assert offered(anna, "превет") == ["привет"]
    assert offered(anna, "nothing") == offered(clara, "ghbdtn") == offered(clara, "harbuor") == []
