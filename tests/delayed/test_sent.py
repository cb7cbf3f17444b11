from chat.history.trim import trim
from tests.delayed.schedule import deliver, plant, run_once


def sent_texts(caller, query=""):
    sent = caller.get(f"/delayed/sent?{query}")["sent"]
    return [one["message"] and one["message"]["text"] for one in sent]


def test_sent_messages_are_listed_whether_or_not_they_are_archived_yet(anna, boris, chat):
    plant(anna, chat, "archived")
    run_once()
    plant(anna, chat, "not yet")
    deliver()
    assert (sent_texts(anna), sent_texts(boris)) == (["not yet", "archived"], [])
    assert sent_texts(anna, "limit=1") == ["not yet"]
    assert [anna.get(f"/delayed/sent?limit={n}")["more"] for n in (1, 2)] == [True, False]


def test_the_text_is_under_the_chats_retention_and_access(anna, chat):
    plant(anna, chat, "pruned")
    plant(anna, chat, "kept")
    run_once()
    trim(chat, anna.read(chat)["last_seq"])
    assert sent_texts(anna) == ["kept", None]
    anna.delete(f"/chats/{chat}/members/anna")
    assert sent_texts(anna) == [None, None]
