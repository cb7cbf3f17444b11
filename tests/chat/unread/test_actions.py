import pytest

from chat.history.trim import trim
from chat.messages import notices

pytestmark = pytest.mark.usefixtures("any_redis")


def counts(caller, chat):
    summary = caller.get(f"/chats/{chat}")
    return summary["unread"], summary["mentions"]


def test_counts_follow_the_read_mark(anna, boris, chat):
    for text in "one", "@boris two", "@channel three":
        anna.say(chat, text)
    assert (counts(anna, chat), counts(boris, chat)) == ((0, 0), (3, 2))

    for seq, left in (2, (1, 1)), (1, (1, 1)), (99, (0, 0)):
        boris.post(f"/chats/{chat}/read", {"seq": seq})
        assert counts(boris, chat) == left

    anna.say(chat, "four")
    assert counts(boris, chat) == (1, 0)


def test_what_is_pruned_deleted_or_only_a_notice_is_not_unread(anna, boris, chat):
    for _ in range(4):
        anna.say(chat, "@boris")
    notices.post(chat, "unknown", {})
    trim(chat, 2)
    anna.delete(f"/chats/{chat}/messages/2")
    anna.patch(f"/chats/{chat}/messages/3", {"text": "never mind"})

    assert counts(boris, chat) == (2, 1)


def test_a_newcomer_starts_with_nothing_unread(anna, clara, chat):
    anna.say(chat, "old news")
    anna.post(f"/chats/{chat}/members", {"username": "clara"})
    assert counts(clara, chat) == (0, 0)
