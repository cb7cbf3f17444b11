import json

from django.utils import translation

from chat.history.append import append
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.messages import reading
from chat.schemas import json_response
from tests.delayed.schedule import upload


def test_a_page_that_was_shown_before_follows_every_change(anna, boris, clara, chat):
    path, seen = f"/chats/{chat}/messages", []

    def check(language="en"):
        window = {"after": None, "before": None, "limit": 50}
        with translation.override(language):
            short, usual = (
                json.loads(json_response(page(Actor(boris.id), chat, **window)).content)
                for page in (reading.encoded_page, reading.page)
            )
        assert short == usual
        assert short not in seen
        seen.append(short)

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
