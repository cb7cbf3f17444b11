from redis.crc import key_slot

from chat.storage.client import redis
from vk_pipeline import state
from vk_pipeline.batching.waiting import InFlight, WaitingIds
from vk_pipeline.payloads import MAX_ID


def test_ids_wait_once_each_under_the_public_key_and_the_time_is_noted():
    assert WaitingIds(7).add([5, 3, 5]) == 2
    assert redis().zrange("message_set-7", 0, -1) == [b"3", b"5"]
    assert state.read(7).last_message_at > 0


def test_the_oldest_hundred_go_first_and_stay_in_flight_until_confirmed():
    waiting = WaitingIds(7)
    waiting.add([*range(150, 0, -1), MAX_ID])
    first = waiting.take(0, at_least=100)
    assert first == InFlight(1, 0, list(range(1, 101)))
    assert waiting.take(0, at_least=100) is None
    second = waiting.take(0, at_least=1)
    assert second == InFlight(2, 0, [*range(101, 151), MAX_ID])
    assert waiting.take(0, at_least=1) is None

    assert waiting.in_flight() == [first, second]
    waiting.confirm(first)
    assert not waiting.is_drained()
    waiting.confirm(second)
    assert waiting.is_drained()


def test_each_conversation_waits_apart_and_all_keys_share_a_cluster_slot():
    waiting = WaitingIds(7)
    waiting.add([1])
    waiting.add([1, 2], peer_id=2_000_000_001)
    assert (waiting.peers(), waiting.count()) == ([0, 2_000_000_001], 3)
    assert {key_slot(key) for key in redis().keys("*message_set*")} == {key_slot(b"message_set-7")}
    assert waiting.take(2_000_000_001, at_least=1).ids == [1, 2]
    assert waiting.peers() == [0]
