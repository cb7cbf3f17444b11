from chat.storage.clock import now_ms
from delayed.store import writing
from tests.delayed.schedule import DAY, HOUR, draft, schedule
from tests.people import channel_of


def test_a_thousand_across_all_chats_is_the_limit(anna, boris, chat):
    chats, due = [chat, channel_of(anna)], now_ms() + HOUR
    writing.add([draft(anna, chats[number % 2], "x", due) for number in range(999)])
    last = schedule(anna, chat)
    assert "1000 scheduled messages" in schedule(anna, chat, status=409)["error"]["message"]
    schedule(boris, chat)
    anna.delete(f"/delayed/{last['id']}")
    schedule(anna, chat)


def test_ten_years_is_the_limit(anna, chat):
    schedule(anna, chat, ahead=3652 * DAY)
    assert schedule(anna, chat, ahead=3654 * DAY, status=400)["error"]["code"] == "time_too_far"
