from contextlib import contextmanager

import pytest

from chat.history.trim import trim
from chat.storage import capacity
from chat.storage.client import redis
from chat.storage.locks import Lock


@contextmanager
def redis_filled_to(share):
    redis().config_set("maxmemory", int(redis().info("memory")["used_memory"] / share))
    capacity.require_room.cache_clear()
    try:
        yield
    finally:
        redis().config_set("maxmemory", 0)


@pytest.mark.parametrize("share", [0.97, 2])
def test_a_full_redis_refuses_new_messages_and_nothing_else(anna, boris, chat, share):
    for text in "abc":
        anna.say(chat, text)

    with redis_filled_to(share):
        assert anna.say(chat, "d", 503)["error"]["code"] == "storage_full"
        boris.post(f"/chats/{chat}/read", {"seq": 3})
        anna.delete(f"/chats/{chat}/messages/2")
        anna.delete(f"/chats/{chat}/members/boris")
        assert Lock("test", seconds=1).acquire()
        assert trim(chat, 2) == 1
        assert anna.texts(chat) == ["", "c"]
        boris.read(chat, status=404)

    assert anna.say(chat, "d")["seq"] == 4


def test_a_nearly_full_disk_refuses_new_messages(anna, chat, monkeypatch):
    anna.say(chat, "a")
    monkeypatch.setattr(capacity, "MIN_FREE_BYTES", 2**62)
    capacity.require_room.cache_clear()

    assert "disk is nearly full" in anna.say(chat, "b", 503)["error"]["message"]
    assert anna.texts(chat) == ["a"]
