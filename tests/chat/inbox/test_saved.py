from chat.accounts.erasure import erase
from chat.history import threads
from chat.inbox import saved
from chat.models import SavedItem
from tests.people import direct_of


def texts(caller):
    return [message["text"] for message in caller.get("/saved")["messages"]]


def test_saved_messages_are_ones_own_and_read_as_they_are_now(anna, boris, chat):
    for text in "one", "two":
        anna.say(chat, text)
    for seq in 2, 1, 1:
        boris.put(f"/chats/{chat}/messages/{seq}/save")
    anna.patch(f"/chats/{chat}/messages/1", {"text": "edited"})
    assert (texts(boris), texts(anna)) == (["edited", "two"], [])

    boris.delete(f"/chats/{chat}/messages/1/save")
    assert texts(boris) == ["two"]
    boris.put(f"/chats/{chat}/messages/3/save", status=404)


def test_what_has_gone_does_not_count_towards_the_limit(anna, chat, monkeypatch):
    monkeypatch.setattr(saved, "MAX_SAVED", 1)
    for text in "one", "two":
        anna.say(chat, text)
    for _ in range(2):
        anna.put(f"/chats/{chat}/messages/1/save")
    refused = anna.put(f"/chats/{chat}/messages/2/save", status=409)
    assert refused["error"]["code"] == "too_many_saved"

    anna.delete(f"/chats/{chat}/messages/1")
    anna.put(f"/chats/{chat}/messages/2/save")
    assert SavedItem.objects.get().seq == 2


def test_a_deleted_account_keeps_no_saved_items_and_follows_nothing(anna, boris, chat):
    chats = chat, direct_of(anna, boris)
    for where in chats:
        anna.say(where, "root")
        boris.say(where, "reply", thread=1)
        boris.put(f"/chats/{where}/messages/1/save")
    erase(boris.id)

    assert not SavedItem.objects.exists()
    assert [list(threads.choices(where, boris.id)) for where in chats] == [[], []]
    assert list(threads.choices(chat, anna.id)) == [(1, True)]
