import pytest

from chat.history.trim import trim
from chat.rooms.actions import saved_chat
from chat.storage import keys
from chat.storage.client import redis
from tests.delayed.schedule import deliver, listed, make_due, texts_in
from tests.people import Caller, channel_of


def remind(caller, chat_id, seq, status=200, **fields):
    body = {"chat_id": chat_id, "seq": seq, "send_at": "in 20 min", **fields}
    return caller.post("/delayed/reminders", body, status)


def test_a_reminder_arrives_unread_in_saved_messages_with_a_link_and_no_copy(anna):
    author = Caller(display_name="a](/x) *b*")
    chat = channel_of(author, anna)
    seq = author.say(chat, "a secret")["seq"]
    make_due(anna, remind(anna, chat, seq)["id"])
    deliver()
    saved = saved_chat(anna.id).pk
    (reminder,) = anna.read(saved)["messages"]
    assert f'<a href="/chats/{chat}?at={seq}">this message from a](/x) *b*</a>' in reminder["html"]
    assert "secret" not in str(reminder)
    assert (reminder["author_name"], anna.get(f"/chats/{saved}")["unread"]) == ("Reminder", 1)


def test_only_a_message_that_one_can_read(anna, boris, chat):
    private = channel_of(boris, private=True)
    remind(anna, private, boris.say(private, "hidden")["seq"], 404)
    remind(anna, chat, 99, 404)
    assert listed(anna) == []


def test_a_due_reminder_is_in_the_inbox_until_it_is_done_or_its_message_goes(anna, chat):
    for text in "one", "two":
        seq = anna.say(chat, text)["seq"]
        make_due(anna, remind(anna, chat, seq)["id"])
        deliver()
    two, one = anna.get("/inbox")["items"]
    assert (two["kind"], two["chat_id"], two["message"]["text"]) == ("reminder", chat, "two")

    anna.post("/inbox/done", {"sources": [two["source"]]})
    assert anna.get("/inbox")["items"] == [one]
    anna.delete(f"/chats/{chat}/messages/{one['seq']}")
    assert anna.get("/inbox")["items"] == []
    assert anna.get(f"/chats/{one['source']['chat_id']}")["unread"] == 0


def test_a_repeated_request_makes_one_reminder(anna, boris, chat):
    seq = boris.say(chat, "soon")["seq"]
    first, second = (remind(anna, chat, seq, client_id="one") for _ in range(2))
    assert listed(anna) == [first] == [second]


@pytest.mark.parametrize("noticed_by", ["list", "send now", "delivery"])
@pytest.mark.parametrize("how", ["deleted", "pruned", "chat deleted"])
def test_a_reminder_goes_when_its_message_does(anna, boris, chat, how, noticed_by):
    seq, other = boris.say(chat, "soon gone")["seq"], channel_of(anna)
    stale, kept = remind(anna, chat, seq), remind(anna, other, anna.say(other, "stays")["seq"])
    if how == "pruned":
        trim(chat, seq + 1)
    else:
        boris.delete(f"/chats/{chat}" + (f"/messages/{seq}" if how == "deleted" else ""))

    if noticed_by == "list":
        assert listed(anna) == [kept]
    elif noticed_by == "send now":
        anna.post(f"/delayed/{stale['id']}/send", status=404)
    else:
        make_due(anna, stale["id"])
        deliver()
    assert (anna.get("/delayed/counts")["total"], texts_in(saved_chat(anna.id).pk)) == (1, [])
    remind(anna, chat, seq, 404)


def test_a_reminder_about_a_damaged_chat_holds_nothing_up(anna, boris, chat):
    make_due(anna, remind(anna, chat, boris.say(chat, "lost")["seq"])["id"])
    redis().set(keys.chat(chat).history, "not a list")
    assert deliver().delivered == 1
