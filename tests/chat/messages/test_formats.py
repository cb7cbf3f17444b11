"""A message keeps the format that it was written in."""

import pytest

from chat.history.append import append
from chat.history.record import Body, encode_body
from tests.people import channel_of

TEXT = r"a\_b 2*3*4"
SHOWN = {"chat": f"<p>{TEXT}</p>\n", "markdown": "<p>a_b 2<em>3</em>4</p>\n"}
CHOICES = [({}, "chat"), ({"format": "chat"}, "chat"), ({"format": "markdown"}, "markdown")]


@pytest.fixture
def room(anna, boris):
    return channel_of(anna, boris)


@pytest.mark.parametrize(("asked", "format"), CHOICES)
def test_sending_editing_and_quoting(anna, room, asked, format):
    anna.say(room, "first", **asked)
    edited = anna.patch(f"/chats/{room}/messages/1", {"text": TEXT})
    assert (edited["format"], edited["html"]) == (format, SHOWN[format])
    quote = anna.say(room, "so", reply_to=1)["reply_to"]["text"]
    assert quote == {"chat": TEXT, "markdown": "a_b 234"}[format]


@pytest.mark.parametrize(("asked", "format"), CHOICES)
def test_scheduling_editing_and_delivery(anna, room, asked, format):
    entry = anna.post("/delayed", {"chat_id": room, "text": "a", "send_at": "in 2 hours", **asked})
    edited = anna.patch(f"/delayed/{entry['id']}", {"text": TEXT})
    assert (edited["format"], edited["html"]) == (format, SHOWN[format])
    anna.post(f"/delayed/{entry['id']}/send")
    assert anna.read(room)["messages"][-1]["html"] == SHOWN[format]


def test_a_record_that_names_no_format_is_markdown_until_another_is_asked_for(anna, room):
    append(room, Body(text=TEXT), author_id=anna.id)
    path = f"/chats/{room}/messages/1"
    assert anna.get(path)["html"] == SHOWN["markdown"]
    assert anna.patch(path, {"text": TEXT, "format": "chat"})["html"] == SHOWN["chat"]


def test_an_unknown_format_is_refused(anna, room):
    assert "format" in anna.say(room, "a", 400, format="html")["error"]["message"]


def test_the_format_costs_three_bytes():
    assert len(encode_body(Body(text="a", typed=True))) == len(encode_body(Body(text="a"))) + 3


def test_a_forward_and_its_comment_share_the_work_of_about_one_message(anna, room):
    text = "**a** and so on " * 200
    anna.say(room, text)
    sent = anna.post(f"/chats/{room}/messages/1/forward", {"chat_id": room, "text": text})
    assert sent["forwarded"]["html"].count("<strong>") == 200
    assert 20 < sent["html"].count("<strong>") < 100 and sent["html"].count("and so on") == 200


def test_a_quote_of_a_bare_forward_shows_what_was_forwarded(anna, room):
    anna.say(room, "**Release** today")
    anna.post(f"/chats/{room}/messages/1/forward", {"chat_id": room})
    assert anna.say(room, "good", reply_to=2)["reply_to"]["text"] == "Release today"
