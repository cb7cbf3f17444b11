import pytest

from chat.storage.client import redis
from chat.storage.clock import now_ms
from delayed.store import sending, writing
from delayed.store.keys import shard_of_chat
from tests.chat.live.sockets import Socket
from tests.delayed.schedule import HOUR, deliver, draft, plant, texts_in


def test_due_order_with_ties_in_the_order_of_scheduling(anna, boris, chat):
    due = now_ms() - 1000
    for number in range(12):
        writing.add([draft([anna, boris][number % 2], chat, str(number), due)])
    writing.add([draft(anna, chat, str(number), due) for number in range(12, 2200)])
    writing.add([draft(anna, chat, "first", due - 1)])
    deliver()
    assert texts_in(chat) == ["first", *map(str, range(2200))]


def test_long_messages_go_in_small_batches_and_in_order(anna, chat):
    due, texts = now_ms() - 1000, [f"{number} " + "я" * 9000 for number in range(150)]
    writing.add([draft(anna, chat, text, due) for text in texts])
    assert sum(map(len, sending.read_due(shard_of_chat(chat)).stored.values())) < 1_100_000
    deliver()
    assert texts_in(chat) == texts


def test_a_batch_that_is_sent_twice_goes_once(anna, chat):
    batch = [plant(anna, chat, "single"), plant(anna, chat, "series", repeat="FREQ=DAILY")]
    assert [sending.send(batch, now_ms()).total for _ in range(2)] == [2, 0]
    assert texts_in(chat) == ["single", "series"]


def test_an_edit_during_delivery_does_not_let_later_messages_overtake(anna, chat):
    batch = [plant(anna, chat, "first"), plant(anna, chat, "second")]
    anna.patch(f"/delayed/{batch[0].id}", {"text": "first, edited"})
    sending.send(batch, now_ms())
    deliver()
    assert texts_in(chat) == ["first, edited", "second"]


def test_what_is_read_ahead_does_not_go_early(anna, chat):
    shard, entry = shard_of_chat(chat), plant(anna, chat, ahead=HOUR)
    assert sending.read_due(shard, ahead_ms=HOUR // 2).stored == {}

    due = sending.read_due(shard, ahead_ms=HOUR)

    assert (list(due.stored), due.by_ms) == ([entry.id.encode()], entry.due_ms)
    assert sending.send([entry], due.by_ms).total == 0


@pytest.mark.parametrize("change", [{"due_ms": 2**42}, {"paused": True}, None], ids=str)
def test_a_change_between_reading_and_sending_counts(anna, chat, monkeypatch, change):
    entries, call = [plant(anna, chat, "changed")], sending.send
    plant(anna, chat, "untouched")

    def overtaken(*args, **options):
        if entries:
            old = entries.pop()
            assert writing.replace(old, old.revised(**change)) if change else writing.remove([old])
        return call(*args, **options)

    monkeypatch.setattr(sending, "send", overtaken)
    tally = deliver()

    assert (entries, texts_in(chat), tally.damaged) == ([], ["untouched"], 0)


def test_an_entry_at_odds_with_the_schedule_goes_by_the_schedule(anna, chat):
    entry = plant(anna, chat, ahead=HOUR)
    redis().zadd(shard_of_chat(chat).schedule, {entry.id: "-inf"})
    deliver()
    assert texts_in(chat) == ["due"]


def test_messages_that_go_together_are_heard_one_by_one(anna, boris, chat, server):
    # Each length of msgpack's string header, and more bytes than a frame should hold.
    texts = ["a", "é" * 50, "b" * 300, *["🌊" * 10_000] * 30, "🌊" * 17_000, *map(str, range(300))]
    socket, due = Socket(server, boris.headers), now_ms()
    writing.add([draft(anna, chat, text, due) for text in texts])

    deliver()
    anna.say(chat, "after")

    heard = [socket.expect("message") for _ in range(len(texts) + 1)]
    socket.connection.close()
    assert [(one["revision"], one["message"]["seq"], one["message"]["text"]) for one in heard] == [
        (number, number, text) for number, text in enumerate([*texts, "after"], 1)
    ]
