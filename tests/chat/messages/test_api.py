from datetime import datetime
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chat.history import append
from chat.history.trim import trim

pytestmark = pytest.mark.usefixtures("any_redis")


def test_a_message_is_numbered_timed_and_signed(anna, boris, chat):
    sent = anna.say(chat, "Hello 🌊")

    assert (sent["seq"], sent["kind"], sent["author"]) == (1, "text", "anna")
    assert (sent["text"], sent["html"]) == ("Hello 🌊", "<p>Hello 🌊</p>\n")
    assert datetime.fromisoformat(sent["sent_at"]).tzinfo
    assert boris.read(chat)["messages"] == [sent]


def test_an_empty_history_starts_after_its_end(anna, chat):
    page = anna.read(chat)
    assert (page["messages"], page["first_seq"], page["last_seq"]) == ([], 1, 0)


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ("limit=2", "89"),
        ("before=4", "123"),
        ("before=8&limit=2", "67"),
        ("after=7", "89"),
        ("after=0&limit=2", "12"),
        ("after=2&before=6&limit=2", "34"),
        ("before=0", ""),
        ("before=1", ""),
        ("after=9", ""),
        ("after=99999999999999", ""),
        ("before=99999999999999&limit=1", "9"),
        ("after=5&before=3", ""),
    ],
)
def test_paging(anna, chat, query, texts):
    for number in "123456789":
        anna.say(chat, number)
    assert anna.texts(chat, query) == list(texts)


@pytest.mark.parametrize("query", ["limit=0", "limit=201", "before=-1", "after=x"])
def test_a_bad_cursor_is_named(anna, chat, query):
    assert anna.read(chat, query, 400)["error"]["message"].startswith(query.partition("=")[0])


def test_a_repeated_client_id_returns_the_first_message(anna, boris, chat):
    first = anna.say(chat, "once", client_id="k")

    assert anna.say(chat, "twice", client_id="k") == first
    assert boris.say(chat, "mine", client_id="k")["seq"] == 2
    assert anna.texts(chat) == ["once", "mine"]


def test_only_its_author_can_look_a_client_id_up_and_that_sends_nothing(anna, boris, chat):
    path = f"/chats/{chat}/sent?client_id=k"
    assert anna.get(path) == {"seq": None}

    anna.say(chat, "once", client_id="k")

    assert (anna.get(path), boris.get(path)) == ({"seq": 1}, {"seq": None})


def test_a_repeat_of_a_pruned_message_does_not_bring_it_back(anna, chat):
    anna.say(chat, "secret", client_id="k")
    trim(chat, 2)

    again = anna.say(chat, "secret", client_id="k")

    assert (again["seq"], again["kind"], again["text"]) == (1, "deleted", "")
    assert anna.texts(chat) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n\t", "empty"),
        ("я" * 10_001, "limit is 10000"),
        ("a\x00b", "NUL"),
        ("a\ud83d", "lone surrogate"),
    ],
)
def test_bad_text_is_refused_by_name(anna, chat, text, cause):
    assert cause in anna.say(chat, text, 400)["error"]["message"]
    assert anna.say(chat, "🌊" * 10_000)["seq"] == 1


def test_sending_and_reading_need_no_sql(anna, chat):
    anna.say(chat, "warm")
    with CaptureQueriesContext(connection) as queries:
        anna.say(chat, "hot", client_id="1", reply_to=1)
        anna.read(chat)
    assert list(queries) == []


def test_sending_is_rate_limited(anna, boris, chat, settings, monkeypatch):
    settings.TIDECHAT_RATE_LIMITS = True
    monkeypatch.setattr(append, "SEND_LIMIT", 2)
    anna.say(chat, "1", client_id="1")
    anna.say(chat, "2")

    assert anna.say(chat, "3", 429)["error"]["code"] == "rate_limited"
    assert anna.say(chat, "1", client_id="1")["seq"] == 1
    assert boris.say(chat, "3")["seq"] == 3


def test_only_the_author_edits(anna, boris, chat):
    boris.say(chat, "draft")

    anna.patch(f"/chats/{chat}/messages/1", {"text": "hers"}, 403)
    edited = boris.patch(f"/chats/{chat}/messages/1", {"text": "final"})

    assert edited["edited_at"]
    assert anna.texts(chat) == ["final"]


@pytest.mark.parametrize("seq", [0, 2, 4])
def test_an_edit_outside_history_changes_nothing(anna, chat, seq):
    for text in "abc":
        anna.say(chat, text)
    trim(chat, 3)

    anna.patch(f"/chats/{chat}/messages/{seq}", {"text": "x"}, 404)

    assert anna.texts(chat) == ["c"]


def test_the_author_and_admins_delete(anna, boris, chat):
    anna.say(chat, "hers")
    boris.say(chat, "his")

    boris.delete(f"/chats/{chat}/messages/1", 403)
    tombstone = anna.delete(f"/chats/{chat}/messages/2")

    assert (tombstone["kind"], tombstone["text"], tombstone["html"]) == ("deleted", "", "")
    boris.patch(f"/chats/{chat}/messages/2", {"text": "back"}, 404)


def test_reactions(anna, boris, chat):
    anna.say(chat, "news")

    def path(emoji):
        return f"/chats/{chat}/messages/1/reactions/{quote(emoji)}"

    for caller, emoji in [(anna, "👍"), (anna, "🎉"), (anna, "👍"), (anna, "❤️"), (boris, "❤")]:
        reactions = caller.put(path(emoji))["reactions"]

    assert reactions == {"👍": ["anna"], "🎉": ["anna"], "❤️": ["anna", "boris"]}
    assert list(anna.delete(path("👍"))["reactions"]) == ["🎉", "❤️"]
    assert anna.put(path("<b>"), status=400)["error"]["code"] == "not_an_emoji"


def test_a_reply_quotes_its_original_and_is_counted_there(anna, boris, chat):
    anna.say(chat, "[**Lunch**](https://example.com)?")
    reply = boris.say(chat, "Yes", reply_to=1)
    boris.say(chat, "No", reply_to=1)
    boris.delete(f"/chats/{chat}/messages/3")

    assert reply["reply_to"] == {"seq": 1, "gone": False, "author_name": "anna", "text": "Lunch?"}
    assert anna.read(chat)["messages"][0]["reply_count"] == 1
    assert anna.get(f"/chats/{chat}/messages/1/replies")["messages"] == [reply]
    boris.say(chat, "What?", 400, reply_to=9)


@pytest.mark.parametrize("how", ["pruned", "deleted"])
def test_the_quote_and_pin_of_a_lost_original_are_gone(anna, chat, how):
    anna.say(chat, "secret")
    anna.say(chat, "before", reply_to=1)
    anna.put(f"/chats/{chat}/messages/1/pin")
    assert len(anna.get(f"/chats/{chat}/pins")["messages"]) == 1

    trim(chat, 2) if how == "pruned" else anna.delete(f"/chats/{chat}/messages/1")
    anna.say(chat, "after", reply_to=1)

    quotes = [message["reply_to"] for message in anna.read(chat, "after=1")["messages"]]
    assert quotes == [{"seq": 1, "gone": True, "author_name": "", "text": ""}] * 2
    assert anna.get(f"/chats/{chat}/pins")["messages"] == []


def test_mentions_ignore_case_code_and_outsiders(anna, boris, clara, chat):
    sent = boris.say(chat, "@Anna, @clara and `@boris`, mail me@boris.")

    assert sent["mentions"] == [anna.id]
    assert sent["html"].count('class="mention"') == 1
    assert f'data-user-id="{anna.id}">@Anna</span>' in sent["html"]


def test_everyone_and_one_person_can_be_mentioned_together(anna, boris, chat):
    sent = boris.say(chat, "@channel and above all @anna")

    assert (sent["mentions_channel"], sent["mentions"]) == (True, [anna.id])
    assert anna.get(f"/chats/{chat}")["mentions"] == 1


def test_the_picker_lists_emoji_by_name(anna):
    assert {"emoji": "🌊", "name": "water wave"} in anna.get("/emoji")["emoji"]
