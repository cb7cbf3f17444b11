import json

from django.test import Client

from chat.history.append import append
from chat.history.record import Body
from tests.delayed.schedule import upload


def test_a_page_that_was_shown_before_follows_every_change(anna, boris, clara, chat):
    path, seen = f"/chats/{chat}/messages", []

    def check(language="en"):
        headers = boris.headers | {"Accept-Language": language}
        page = Client(headers=headers).get(f"/api/v1{path}").json()
        for message in page["messages"]:
            alone = Client(headers=headers).get(f"/api/v1{path}/{message['seq']}")
            assert message == alone.json()
        assert page not in seen
        seen.append(page)

    anna.say(chat, "plain")
    anna.say(chat, "long " * 200)
    anna.say(chat, "to @boris", files=[upload(anna, chat)["id"]])
    boris.say(chat, "a file", files=[upload(boris, chat)["id"]])
    append(chat, Body(text="from outside", author_name="A webhook"))
    append(chat, Body(text="by an erased account"), author_id=2**31)
    anna.post(f"/chats/{chat}/members", {"username": clara.username})
    check()
    check("ru")
    for change in (
        lambda: boris.say(chat, "an answer", reply_to=1),
        lambda: anna.patch(f"{path}/1", {"text": "edited"}),
        lambda: anna.patch("/me", {"display_name": "Anna K"}),
        lambda: boris.put(f"{path}/1/pin"),
        lambda: anna.put(f"{path}/4/reactions/👍"),
        lambda: boris.patch("/me", {"display_name": "Boris L"}),
        lambda: anna.delete(f"{path}/1"),
    ):
        change()
        check()
    assert "edited" not in json.dumps([one["text"] for one in seen[-1]["messages"]])
