import pytest

from chat.history import read
from chat.history.append import append
from chat.history.load import Batch, load, load_batch, progress_of
from chat.history.put_back import put_back
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from chat.storage.clock import now_ms
from chat.storage.scripts import Refused

pytestmark = pytest.mark.usefixtures("any_redis")

CHAT = 7


def at(time, **fields):
    return Record(Kind.TEXT, time, 1, Body(text="x", **fields))


def test_stored_times_are_in_order_and_shown_times_are_the_originals():
    far_ahead = now_ms() * 2
    load(CHAT, [at(-5), at(20), at(10), at(far_ahead)])

    records = [entry.record for entry in read.scan(CHAT)]
    assert [record.sent_at for record in records] == [-5, 20, 10, far_ahead]
    assert [record.time for record in records[:3]] == [0, 20, 20]
    assert append(CHAT, Body(text="now")).record.time <= now_ms()


def test_a_batch_is_built_again_when_somebody_writes_first():
    offered = []

    def build(seq):
        offered.append(seq)
        if seq == 1:
            append(CHAT, Body(text="live"))
        return Batch([at(1), at(2, reply_to=seq)], {"done": seq})

    assert load_batch(CHAT, build) == 3
    assert offered == [1, 2]
    assert read.reply_seqs(CHAT, 2) == [3]
    assert progress_of(CHAT, "do") == {b"done": b"2"}


def test_trimmed_records_go_back_only_where_they_were():
    records = [at(1, pinned=True), at(2), at(3)]
    load(CHAT, records)
    trim(CHAT, 3)

    with pytest.raises(Refused):
        put_back(CHAT, 1, records[:1])
    put_back(CHAT, 1, records[:2])

    assert [entry.record for entry in read.scan(CHAT)] == records
    assert read.pinned_seqs(CHAT) == [1]
