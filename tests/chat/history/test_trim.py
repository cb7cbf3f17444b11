from concurrent.futures import ThreadPoolExecutor

import pytest

from chat.history import read
from chat.history.append import append
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import erase, trim
from chat.storage.client import redis

pytestmark = pytest.mark.usefixtures("any_redis")

CHAT = 7


def fill(count, **fields):
    load(CHAT, [Record(Kind.TEXT, n, 1, Body(text=str(n), **fields)) for n in range(1, count + 1)])


def test_a_repeated_trim_cuts_once():
    fill(5)
    assert [trim(CHAT, 3), trim(CHAT, 3)] == [2, 0]
    assert [(seq, record.body.text) for seq, record, _ in read.scan(CHAT)] == [
        (3, "3"),
        (4, "4"),
        (5, "5"),
    ]


def test_a_long_history_goes_in_batches():
    fill(25_000)
    assert trim(CHAT, 24_001) == 24_000
    assert read.page(CHAT).first_seq == 24_001


def test_numbering_goes_on_after_everything_is_pruned():
    fill(3)
    trim(CHAT, 99)

    assert read.page(CHAT)[:2] == (4, 3)
    assert append(CHAT, Body(text="next")).seq == 4


def test_messages_sent_during_trims_are_kept():
    fill(300)
    with ThreadPoolExecutor() as threads:
        sent = threads.map(lambda n: append(CHAT, Body(text=f"new {n}")), range(200))
        for below in range(2, 302):
            trim(CHAT, below)

    assert list(read.scan(CHAT)) == sorted(sent, key=lambda entry: entry.seq)


def test_erasing_leaves_no_key_of_the_chat():
    fill(3, pinned=True, mentions=[2], reply_to=1)
    erase(CHAT)
    assert redis().keys(f"*chat:{CHAT}:*") == []
