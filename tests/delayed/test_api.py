from datetime import datetime
from zoneinfo import ZoneInfo

from chat.storage.keys import SHARDS
from tests.chat.live.sockets import Socket
from tests.delayed.schedule import HOUR, schedule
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
