from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from chat.storage.keys import SHARDS
from tests.chat.live.sockets import Socket
from tests.delayed.schedule import HOUR, deliver, listed, make_due, schedule
from tests.people import channel_of, direct_of


def test_the_list_is_in_due_order_and_can_be_one_chats(anna, chat):
    neighbour, other = channel_of(anna, id=chat + SHARDS), channel_of(anna)
    for hours, chat_id in enumerate([other, chat, neighbour, other], 1):
        schedule(anna, chat_id, str(hours), ahead=hours * HOUR)
    assert [one["text"] for one in anna.get("/delayed")["delayed"]] == list("1234")
    assert [one["text"] for one in anna.get(f"/delayed?chat_id={chat}")["delayed"]] == ["2"]
    assert anna.get("/delayed/counts") == {"total": 4, "failed": 0}


def test_a_direct_chat_offers_the_other_persons_morning(anna, boris, chat):
    boris.patch("/me/settings", {"time_zone": "Asia/Kathmandu"})
    presets = anna.get(f"/delayed/presets?chat_id={direct_of(anna, boris)}")["presets"]
    theirs = datetime.fromisoformat(presets["their_morning"]).astimezone(ZoneInfo("Asia/Kathmandu"))
    assert f"{theirs:%H:%M}" == "09:00"
    assert "their_morning" not in anna.get(f"/delayed/presets?chat_id={chat}")["presets"]


def test_only_the_authors_tabs_hear_of_a_change(server, anna, boris, chat):
    annas, boriss = Socket(server, anna.headers), Socket(server, boris.headers)
    with annas.connection, boriss.connection:
        anna.post(f"/delayed/{schedule(anna, chat)['id']}/send")
        assert annas.expect("delayed_changed")["chat_id"] == chat
        heard = boriss.until("message")
    assert heard[-1]["message"]["text"] == "later"
    assert "delayed_changed" not in [event["type"] for event in heard]


@pytest.mark.parametrize(("how", "code"), [("archived", "read_only"), ("left", "no_access")])
def test_a_message_that_can_no_longer_go_warns_before_its_time(anna, boris, chat, how, code):
    assert schedule(anna, chat)["warning"] is None
    if how == "archived":
        boris.patch(f"/chats/{chat}", {"archived": True})
    else:
        anna.delete(f"/chats/{chat}/members/anna")
    (entry,) = listed(anna)
    assert (entry["status"], entry["warning"]["code"], entry["text"]) == ("pending", code, "later")

    boris.patch(f"/chats/{chat}", {"archived": False})
    anna.post(f"/chats/{chat}/members", {"username": "anna"})
    assert listed(anna)[0]["warning"] is None


@pytest.mark.parametrize("also_to_chat", [False, True])
def test_a_scheduled_reply_stays_in_its_thread_through_an_edit(anna, boris, chat, also_to_chat):
    root = boris.say(chat, "root")["seq"]
    reply = boris.say(chat, "reply", thread=root)["seq"]
    entry = schedule(anna, chat, thread=reply, also_to_chat=also_to_chat)
    edited = anna.patch(f"/delayed/{entry['id']}", {"text": "edited"})
    assert (edited["thread"], edited["also_to_chat"]) == (root, also_to_chat)
    make_due(anna, entry["id"])
    deliver()
    thread = boris.get(f"/chats/{chat}/threads/{root}")
    assert ([one["text"] for one in thread["messages"]], thread["unread"]) == (
        ["reply", "edited"],
        1,
    )
    main = boris.get(f"/chats/{chat}/messages?view=main")["messages"]
    assert (main[-1]["text"] == "edited") == also_to_chat
