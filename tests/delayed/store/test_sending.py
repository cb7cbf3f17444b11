from chat.storage.clock import now_ms
from delayed.store import sending, writing
from delayed.store.keys import shelf_of
from tests.delayed.schedule import deliver, draft, plant, texts_in


def test_due_order_with_ties_in_the_order_of_scheduling(anna, boris, chat):
    due = now_ms() - 1000
    for number in range(12):
        writing.add([draft([anna, boris][number % 2], chat, str(number), due)])
    writing.add([draft(anna, chat, str(number), due) for number in range(12, 1200)])
    writing.add([draft(anna, chat, "first", due - 1)])
    deliver()
    assert texts_in(chat) == ["first", *map(str, range(1200))]


def test_a_batch_that_is_sent_twice_goes_once(anna, chat):
    batch = [plant(anna, chat, "single"), plant(anna, chat, "series", repeat="FREQ=DAILY")]
    assert [sending.send(shelf_of(chat), batch, now_ms()).total for _ in range(2)] == [2, 0]
    assert texts_in(chat) == ["single", "series"]


def test_an_edit_during_delivery_does_not_let_later_messages_overtake(anna, chat):
    batch = [plant(anna, chat, "first"), plant(anna, chat, "second")]
    anna.patch(f"/delayed/{batch[0].id}", {"text": "first, edited"})
    sending.send(shelf_of(chat), batch, now_ms())
    deliver()
    assert texts_in(chat) == ["first, edited", "second"]
