import pytest

from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from search import matches
from tests.people import channel_of, direct_of
from tests.search.searching import found, search

pytestmark = pytest.mark.usefixtures("any_redis", "any_index")


@pytest.mark.parametrize(
    ("typed", "hit", "miss"),
    [
        ("ПРИВЕТ", "привет", "приват"),
        ("ёлка", "Елка", "иголка"),
        ("елка", "ЁЛКА", "белки"),
        ("ΟΔΟΣ", "οδος", "οδοι"),
        ("istanbul", "İSTANBUL", "stambul"),
        ("100%", "100% done", "1000 done"),
        ("a.b", "a.b", "axb"),
        ('"', 'say "hi"', "say hi"),
        ("\\", "C:\\temp", "C:/temp"),
        ("[^x]", "a [^x] b", "y"),
        ("🌊", "high 🌊", "high 🌋"),
        ("tide high", "High at noon, the tide", "high at noon"),
        ('"high tide"', "a High Tide", "tide is high"),
    ],
)
def test_a_query_is_text_in_any_case(anna, chat, typed, hit, miss):
    anna.say(chat, hit)
    anna.say(chat, miss)
    assert found(anna, typed) == [hit]


def test_hits_are_marked_in_text_but_not_in_tags_or_entities(anna, chat):
    anna.say(chat, "**Strong** & amp")
    html = search(anna, "strong amp")["messages"][0]["html"]
    assert html == "<p><strong><mark>Strong</mark></strong> &amp; <mark>amp</mark></p>\n"


def test_only_ones_own_chats_are_searched(anna, clara, chat):
    anna.say(chat, "secret")

    assert found(clara, "secret") == []
    search(clara, "secret", 404, chat_id=chat)


def test_what_is_pruned_or_deleted_is_not_found(anna, chat):
    for number in "123":
        anna.say(chat, f"word {number}")
    trim(chat, 2)
    anna.delete(f"/chats/{chat}/messages/2")
    assert found(anna, "word") == ["word 3"]


def test_from_and_in(anna, boris, chat):
    plans, direct = channel_of(anna, title="Big Plans"), direct_of(anna, boris)
    anna.say(chat, "word a")
    boris.say(chat, "word b")
    anna.say(plans, "word c")
    anna.say(direct, "word d")

    assert found(anna, "From:@Boris") == ["word b"]
    assert found(anna, 'word in:"big plans"') == ["word c"]
    assert found(anna, "in:boris word") == ["word d"]
    assert found(anna, "word from:anna", chat_id=chat) == ["word a"]
    assert "nowhere" in search(anna, "in:nowhere", 404)["error"]["message"]


@pytest.mark.parametrize("budget", [100, 300_000])
def test_pages_give_every_hit_once_newest_first(anna, budget, monkeypatch):
    monkeypatch.setattr(matches, "RECORDS_PER_REQUEST", budget)
    expected = []
    for chat in (channel_of(anna) for _ in range(3)):
        times = [1000 + seq // 70 for seq in range(1, 301)]
        load(
            chat,
            [
                Record(Kind.TEXT, time, anna.id, Body(text="xxy"[i % 3]))
                for i, time in enumerate(times)
            ],
        )
        expected += [(times[i], chat, i + 1) for i in range(2, 300, 3)]

    hits, cursor = [], ""
    while cursor is not None:
        page = search(anna, "y", cursor=cursor)
        hits += [(message["chat_id"], message["seq"]) for message in page["messages"]]
        cursor = page["cursor"]

    assert hits == [position[1:] for position in sorted(expected, reverse=True)]


@pytest.mark.parametrize(("typed", "cursor"), [(" ", ""), ("x" * 201, ""), ("x", "1-2")])
def test_bad_input(anna, typed, cursor):
    assert search(anna, typed, 400, cursor=cursor)["error"]["code"] == "invalid"
