from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import ResponseError

from chat.history import read
from chat.history.append import append
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import Cut, erase, trim, trim_many
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Refused

pytestmark = pytest.mark.usefixtures("any_redis")

CHAT = 7


def fill(count, chat=CHAT, **fields):
    load(chat, [Record(Kind.TEXT, n, 1, Body(text=str(n), **fields)) for n in range(1, count + 1)])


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


def test_chats_that_share_a_call_each_get_their_own_outcome(monkeypatch):
    monkeypatch.setattr("chat.history.trim.BATCH", 4)
    long, broken, reruled, short = chats = [CHAT + keys.SHARDS * n for n in range(4)]
    for chat in chats:
        fill(10, chat)
    redis().set(keys.chat(broken).pins, "not a sorted set")

    outcomes = trim_many([Cut(long, 10), Cut(broken, 5), Cut(reruled, 5, 99), Cut(short, 3)])

    assert [(one.removed, type(one.error)) for one in outcomes.values()] == [
        (9, type(None)),
        (0, ResponseError),
        (0, Refused),
        (2, type(None)),
    ]
    assert "WRONGTYPE" in str(outcomes[broken].error)
    assert [redis().llen(keys.chat(chat).history) for chat in chats] == [1, 10, 10, 8]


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
