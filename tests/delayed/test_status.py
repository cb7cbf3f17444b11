from chat.storage.clock import now_ms
from delayed.models import ArchivedMessage
from delayed.status import lateness, status
from delayed.store.receipts import Receipt
from tests.delayed.schedule import DAY, HOUR, plant, run_once, schedule


def test_the_backlog_and_whether_anything_ticks(anna, boris, chat):
    schedule(boris, chat)
    plant(anna, chat, ahead=-HOUR)
    before = status()
    assert (before.pending, before.overdue, before.alive) == (2, 1, False)
    assert HOUR <= before.oldest_overdue_ms < 2 * HOUR

    anna.delete(f"/chats/{chat}/members/anna")
    run_once()
    after = status()
    assert (after.pending, after.overdue, after.failed, after.unarchived) == (1, 0, 1, 0)
    assert after.last_tick_ms is not None


def test_lateness_counts_only_the_past_days_deliveries_on_schedule():
    assert lateness() is None
    now = now_ms()
    receipts = [Receipt("a", late, 1, 1, now - late, now, "sent", 1) for late in range(1, 201)]
    receipts += [
        Receipt("b", 1, 1, 1, now - HOUR, now, "sent_by_hand", 1),
        Receipt("c", 1, 1, 1, now - 3 * DAY, now - 2 * DAY, "sent", 1),
    ]
    ArchivedMessage.objects.bulk_create(map(ArchivedMessage.of, receipts))
    assert lateness() == {"p50": 100, "p90": 180, "p99": 198, "max": 200}
