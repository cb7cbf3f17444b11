import pytest

from chat.storage.client import redis
from chat.storage.clock import now_ms, to_ms
from chat.storage.locks import Lock
from delayed.delivery.archive import archive
from delayed.delivery.tally import Tally
from delayed.models import ArchivedMessage
from delayed.store import receipts
from delayed.store.keys import shard_of_chat
from delayed.store.receipts import Receipt
from tests.delayed.schedule import DAY, deliver, plant, run_once


def test_a_row_says_who_where_and_when(anna, chat):
    entry = plant(anna, chat, ahead=-500)
    assert run_once().archived == 1
    row, message = ArchivedMessage.objects.get(), anna.read(chat)["messages"][-1]
    assert (row.author_id, row.chat_id, row.seq) == (anna.id, chat, message["seq"])
    assert (row.outcome, to_ms(row.due_at)) == ("sent", entry.due_ms)
    assert row.finished_at.isoformat(timespec="milliseconds") == message["sent_at"]
    assert redis().xlen(shard_of_chat(chat).receipts) == 0


def test_each_occurrence_and_each_failure_has_a_row(anna, chat):
    anna.post(f"/delayed/{plant(anna, chat, repeat='FREQ=DAILY').id}/send")
    plant(anna, chat)
    anna.delete(f"/chats/{chat}/members/anna")
    run_once()
    outcomes = ArchivedMessage.objects.order_by("pk").values_list("outcome", flat=True)
    assert list(outcomes) == ["sent_by_hand", "failed"]


def test_a_run_that_died_after_saving_leaves_no_second_row(anna, chat, monkeypatch):
    plant(anna, chat)
    monkeypatch.setattr(receipts, "drop", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_once()
    monkeypatch.undo()
    assert ArchivedMessage.objects.count() == 1
    assert (run_once().archived, ArchivedMessage.objects.count()) == (1, 1)


def test_damaged_receipts_do_not_block_the_rest(anna, chat, caplog):
    redis().xadd(shard_of_chat(chat).receipts, {"1": "junk"})
    plant(anna, chat)
    assert run_once().archived == 1
    assert "cannot be read" in caplog.text


def test_one_process_archives_at_a_time(anna, chat):
    plant(anna, chat)
    deliver()
    other, tally = Lock("delayed:archive", seconds=60), Tally()
    other.acquire()
    archive(tally, lambda: True)
    assert (tally.archived, other.owner in tally.archive_error) == (0, True)


@pytest.mark.parametrize(
    ("days", "kept"), [(30, ["new"]), (0, ["new", "old"]), (10**9, ["new", "old"])]
)
def test_the_archive_has_its_own_retention(settings, days, kept):
    settings.TIDECHAT_DELAYED_ARCHIVE_DAYS = days
    for name, age in (("new", 29), ("old", 31)):
        ArchivedMessage.of(Receipt(name, 1, 1, 1, 0, now_ms() - age * DAY, "sent", 1)).save()
    run_once()
    assert sorted(ArchivedMessage.objects.values_list("entry_id", flat=True)) == kept
