import pytest

from chat.history.load import load
from chat.history.put_back import put_back
from chat.history.read import scan
from chat.history.record import Body, Kind, Record
from chat.history.trim import erase, trim
from chat.schemas import LARGEST_NUMBER
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from tests.people import direct_of

pytestmark = pytest.mark.usefixtures("any_redis")


def thread(caller, chat, seq=1, query="", status=200):
    return caller.get(f"/chats/{chat}/threads/{seq}?{query}", status)


def texts(page):
    return [message["text"] for message in page["messages"]]


def standing(caller, chat, seq=1):
    page = thread(caller, chat, seq)
    return page["following"], page["unread"]


@pytest.fixture
def root(anna, clara, chat):
    anna.post(f"/chats/{chat}/members", {"username": "clara"})
    return anna.say(chat, "root")["seq"]


def test_a_reply_stays_out_of_the_main_view_unless_it_is_also_sent_there(anna, boris, chat, root):
    first = boris.say(chat, "inside", thread=root)
    second = anna.say(chat, "both", thread=first["seq"], also_to_chat=True)
    plain = anna.say(chat, "plain", also_to_chat=True)

    assert [(one["thread"], one["also_to_chat"]) for one in (first, second, plain)] == [
        (root, False),
        (root, True),
        (None, False),
    ]
    assert anna.texts(chat) == ["root", "inside", "both", "plain"]
    assert anna.texts(chat, "view=main") == ["root", "both", "plain"]
    for named in root, second["seq"]:
        page = thread(anna, chat, named)
        assert (page["root"]["text"], texts(page)) == ("root", ["inside", "both"])


def test_the_root_says_who_replied_and_when(anna, boris, clara, chat, root):
    replies = [person.say(chat, "x", thread=root) for person in (boris, clara, boris, anna)]
    anna.delete(f"/chats/{chat}/messages/{replies[-1]['seq']}")

    summary = anna.read(chat, "view=main")["messages"][0]["thread_summary"]
    assert [person["username"] for person in summary["people"]] == ["boris", "clara"]
    assert (summary["count"], summary["last_at"]) == (3, replies[2]["sent_at"])
    assert anna.get(f"/chats/{chat}/messages/{root}")["thread_summary"] == summary
    assert thread(anna, chat)["messages"][-1]["kind"] == "deleted"
    assert anna.texts(chat, "view=main") == ["root"]


def test_a_thread_needs_a_message_to_start_from(anna, chat, root):
    for seq in 0, 99:
        assert f"no message {seq}" in anna.say(chat, "x", 400, thread=seq)["error"]["message"]
    trim(chat, 2)
    assert anna.say(chat, "x", 404, thread=root)["error"]["code"] == "unknown_thread"
    thread(anna, chat, root, status=404)


def test_writing_or_being_mentioned_follows(anna, boris, clara, chat, root):
    boris.say(chat, "one", thread=root)
    assert [standing(one, chat) for one in (anna, boris, clara)] == [
        (True, 1),
        (True, 0),
        (False, 0),
    ]

    anna.say(chat, "@clara two", thread=root)
    assert [standing(one, chat) for one in (anna, boris, clara)] == [(True, 1)] * 3
    summary = clara.get(f"/chats/{chat}")
    counts = ("unread", "mentions", "unread_threads", "thread_mentions")
    assert [summary[name] for name in counts] == [1, 0, 1, 1]
    assert summary["unread_roots"] == [root]


def test_a_mention_in_the_root_or_in_an_edit_follows_too(anna, boris, clara, chat, root):
    asked = anna.say(chat, "@boris?")["seq"]
    reply = anna.say(chat, "more", thread=asked)["seq"]
    assert (standing(boris, chat, asked), standing(clara, chat, asked)) == ((True, 1), (False, 0))

    anna.patch(f"/chats/{chat}/messages/{reply}", {"text": "more, @clara"})
    assert standing(clara, chat, asked) == (True, 1)


def test_anyone_can_follow_or_leave_even_before_the_first_reply(anna, boris, clara, chat, root):
    follow = f"/chats/{chat}/threads/{root}/follow"
    assert (anna.delete(follow)["following"], clara.put(follow)["following"]) == (False, True)
    boris.say(chat, "one", thread=root)
    assert (standing(anna, chat), standing(clara, chat)) == ((False, 0), (True, 1))
    assert clara.put(follow)["unread"] == 1

    clara.delete(follow)
    boris.say(chat, "@anna two", thread=root)
    assert (standing(anna, chat), standing(clara, chat)) == ((True, 1), (False, 0))


@pytest.mark.parametrize("from_before_threads", [False, True])
def test_in_a_direct_chat_both_follow_every_thread(anna, boris, from_before_threads):
    chat = direct_of(anna, boris)
    anna.say(chat, "root")
    if from_before_threads:
        redis().hdel(keys.chat(chat).meta, "personal")
    anna.say(chat, "an afterthought", thread=1)
    assert standing(boris, chat) == (True, 1)


def test_a_thread_and_its_chat_are_read_separately(anna, boris, chat, root):
    for text in "one", "two":
        boris.say(chat, text, thread=root)
    last = boris.say(chat, "main")["seq"]
    anna.post(f"/chats/{chat}/read", {"seq": 2, "thread": root})
    assert (anna.get(f"/chats/{chat}")["unread"], thread(anna, chat)["read_seq"]) == (1, 2)

    anna.post(f"/chats/{chat}/read", {"seq": last})
    anna.say(chat, "my answer to what I have not seen", thread=root)
    assert standing(anna, chat) == (True, 1)
    anna.post(f"/chats/{chat}/read", {"seq": 3, "thread": root})
    assert standing(anna, chat) == (True, 0)


def test_who_leaves_the_chat_has_nothing_unread_on_coming_back(anna, boris, chat, root):
    boris.say(chat, "one", thread=root)
    anna.say(chat, "two", thread=root)
    anna.delete(f"/chats/{chat}/members/boris")
    anna.say(chat, "three", thread=root)
    anna.post(f"/chats/{chat}/members", {"username": "boris"})
    assert standing(boris, chat) == (False, 0)


def test_replies_outlive_their_root_and_get_it_back_from_an_archive(anna, boris, chat, root):
    for text in "one", "two":
        boris.say(chat, text, thread=root)
    pruned = [entry.record for entry in scan(chat)][:2]
    trim(chat, 3)
    boris.say(chat, "three", thread=root)

    page = thread(anna, chat, 3)
    assert (page["root"], texts(page), page["unread"]) == (None, ["two", "three"], 2)
    (listed,) = anna.get(f"/chats/{chat}/threads")["threads"]
    assert (listed["thread"], listed["root"], listed["summary"]["count"]) == (root, None, 2)

    anna.post(f"/chats/{chat}/read", {"seq": 4, "thread": root})
    put_back(chat, 1, pruned)
    page = thread(anna, chat)
    assert (page["root"]["thread_summary"]["count"], page["unread"]) == (3, 0)
    assert anna.texts(chat, "view=main") == ["root"]


def test_expired_replies_are_neither_shown_nor_counted(anna, boris, chat):
    load(chat, [Record(Kind.TEXT, 1, anna.id, Body(text="old", thread=of)) for of in (None, 1)])
    boris.say(chat, "new", thread=1)
    redis().hset(keys.chat(chat).meta, "max_age", 3600)

    page = thread(anna, chat)
    assert (page["root"], texts(page), page["has_older"]) == (None, ["new"], False)
    assert anna.get(f"/chats/{chat}/threads")["threads"][0]["summary"]["count"] == 1


def test_an_imported_thread_is_no_news_but_those_in_it_follow(anna, boris, clara, chat, root):
    load(chat, [Record(Kind.TEXT, now_ms(), boris.id, Body(text="imported", thread=root))])
    assert standing(anna, chat) == (True, 0)
    clara.say(chat, "live", thread=root)
    assert (standing(anna, chat), standing(boris, chat)) == ((True, 1), (True, 1))


def test_threads_are_listed_by_their_latest_reply(anna, chat):
    for _ in range(3):
        anna.say(chat, "root")
    for seq in 1, 3, 2, 1:
        anna.say(chat, "reply", thread=seq)

    first = anna.get(f"/chats/{chat}/threads?limit=2")
    rest = anna.get(f"/chats/{chat}/threads?limit=2&before={first['before']}")
    assert [one["thread"] for one in first["threads"] + rest["threads"]] == [1, 2, 3]
    assert rest["before"] is None


def test_nothing_of_a_thread_stays_once_it_is_pruned(anna, boris, chat, root):
    boris.say(chat, "@clara", thread=root)
    anna.put(f"/chats/{chat}/threads/{anna.say(chat, 'no replies')['seq']}/follow")
    trim(chat, 99)
    own = keys.chat(chat)
    indexes = own.outside_main, own.threads, own.thread_ends, own.followers, own.thread_news
    assert redis().exists(*indexes) == 0

    erase(chat)
    assert redis().exists(*keys.owned_by_chat(chat)) == 0


def test_replying_needs_no_sql(anna, boris, chat, root, django_assert_num_queries):
    boris.say(chat, "so that the name is known")
    with django_assert_num_queries(0):
        boris.say(chat, "reply", thread=root)
        thread(anna, chat)


@pytest.mark.parametrize("number", [0, LARGEST_NUMBER])
def test_the_smallest_and_the_largest_seq_are_only_out_of_range(anna, boris, chat, root, number):
    boris.say(chat, "reply", thread=root)
    past_the_end = f"after={number}" if number else "before=0"
    page = thread(anna, chat, root, past_the_end)
    assert (texts(page), page["has_older"], page["has_newer"]) == ([], number > 0, number == 0)
    assert anna.texts(chat, f"view=main&{past_the_end}") == []
    thread(anna, chat, number, status=404)

    anna.post("/inbox/done", {"sources": [{"chat_id": chat, "seq": number}]})
    anna.post(f"/chats/{chat}/unread", {"seq": number, "thread": root}, 404)
    anna.post(f"/chats/{chat}/read", {"seq": number, "thread": root})
    assert standing(anna, chat) == (True, 0 if number else 1)
