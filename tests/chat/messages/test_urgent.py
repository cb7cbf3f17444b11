from chat.messages.urgent import PER_HOUR
from tests.people import channel_of, direct_of


def send(caller, chat_id, status=200, **fields):
    body = {"text": "The site is down", "urgent": True, **fields}
    return caller.post(f"/chats/{chat_id}/messages", body, status)


def test_the_mark_is_seen_by_all_and_outlasts_an_edit(anna, boris):
    chat = direct_of(anna, boris)
    anna.say(chat, "hello")
    anna.patch(f"/chats/{chat}/messages/{send(anna, chat)['seq']}", {"text": "It is up"})
    assert [one["urgent"] for one in boris.read(chat)["messages"]] == [False, True]


def test_only_new_urgent_messages_count_and_in_all_chats_together(anna, boris, settings):
    chat, own, closed = direct_of(anna, boris), channel_of(anna), channel_of(boris, private=True)
    settings.TIDECHAT_RATE_LIMITS = True
    send(anna, closed, 404)
    send(anna, chat, 400, text="")
    sent = [send(anna, chat, client_id=str(number)) for number in range(PER_HOUR)]
    assert send(anna, chat, client_id="0") == sent[0]

    refusal = send(anna, own, 429)["error"]
    assert refusal["code"] == "too_many_urgent"
    assert "10 urgent messages an hour" in refusal["message"]
    send(anna, own, urgent=False)
    send(boris, chat)
