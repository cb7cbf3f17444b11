from chat.rooms.actions import saved_chat
from tests.delayed.schedule import deliver, listed, make_due
from tests.people import Caller, channel_of


def remind(caller, chat_id, seq, status=200):
    body = {"chat_id": chat_id, "seq": seq, "send_at": "in 20 min"}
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


def test_a_due_reminder_is_in_the_inbox_until_it_is_done_or_its_message_goes(anna, boris, chat):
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
