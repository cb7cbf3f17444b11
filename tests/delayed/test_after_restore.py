from chat.storage.client import redis
from delayed.after_restore import hold_overdue
from delayed.store.keys import shard_of_chat
from tests.delayed.schedule import deliver, listed, plant, schedule, texts_in


def test_overdue_messages_wait_for_their_author(anna, chat):
    redis().hset(shard_of_chat(chat).entries, plant(anna, chat, ahead=-5).id, b"\x01junk")
    overdue = plant(anna, chat)
    schedule(anna, chat)
    assert hold_overdue() == 1
    assert deliver().delivered == 0
    states = {one["text"]: (one["failure"] or {}).get("code") for one in listed(anna)}
    assert states == {"": "damaged", "due": "held", "later": None}
    anna.post(f"/delayed/{overdue.id}/send")
    assert texts_in(chat) == ["due"]
