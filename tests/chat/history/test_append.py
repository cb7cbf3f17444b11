from concurrent.futures import ThreadPoolExecutor

import pytest

from chat.history.append import append
from chat.history.record import Body
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms

pytestmark = pytest.mark.usefixtures("any_redis")

CHAT = 7


def test_racing_repeats_store_one_message():
    with ThreadPoolExecutor(8) as threads:
        entries = threads.map(lambda _: append(CHAT, Body(text="x"), client_id="k"), range(40))
    assert {entry.seq for entry in entries} == {1}


def test_the_last_thousand_client_ids_are_remembered_and_no_more_than_two_thousand():
    for number in range(1, 2002):
        append(CHAT, Body(text="x"), client_id=str(number))

    assert append(CHAT, Body(text="x"), client_id="1002").seq == 1002
    assert append(CHAT, Body(text="x"), client_id="1001").seq == 2002


def test_time_does_not_go_back_with_the_clock():
    ahead = now_ms() + 60_000
    redis().hset(keys.chat(CHAT).meta, "time", ahead)
    assert append(CHAT, Body(text="x")).record.time == ahead
