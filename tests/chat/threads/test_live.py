from tests.chat.live.conftest import listen

__all__ = ["listen"]


def test_a_reply_brings_its_roots_summary_and_tells_the_followers(listen, anna, boris, chat):
    anna.say(chat, "root")
    socket = listen(anna)
    boris.say(chat, "reply", thread=1)

    *before, event = socket.until("message")
    assert (event["message"]["thread"], event["thread_summary"]["count"]) == (1, 1)
    assert before == [{"type": "unread_changed", "chat_id": chat, "thread": 1}]

    anna.put(f"/chats/{chat}/messages/1/pin")
    assert socket.expect("message_changed")["message"]["thread_summary"]["count"] == 1
    boris.delete(f"/chats/{chat}/messages/2")
    assert socket.expect("message_changed")["thread_summary"] is None
