import errno
import io
import tempfile
from contextlib import contextmanager

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError
from django.test import RequestFactory
from redis import ConnectionError as RedisConnectionError
from redis import ResponseError

from chat import disk
from chat.error_reports import describe
from chat.errors import StorageFull
from chat.history.trim import trim
from chat.storage import capacity
from chat.storage.client import redis
from chat.storage.locks import Lock
from chat.web.bodies import read_body


@contextmanager
def redis_filled_to(share):
    redis().config_set("maxmemory", int(redis().info("memory")["used_memory"] / share))
    capacity.require_memory.cache_clear()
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
        assert "nearly full" in anna.client.get("/healthz").json()["redis"]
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

    assert "disk is nearly full" in anna.say(chat, "b", 503)["error"]["message"]
    assert anna.texts(chat) == ["a"]


def test_a_large_body_is_refused_before_it_takes_the_last_room(anna, chat, monkeypatch, settings):
    monkeypatch.setattr(tempfile, "tempdir", str(settings.DATA_DIR))
    monkeypatch.setattr(disk, "free_bytes", lambda _: capacity.MIN_FREE_BYTES + 100_000)

    async def never_read():
        raise AssertionError

    async def on_this_thread(work, *args):
        return work(*args)

    request = RequestFactory().post("/", bytes(200_000), "application/octet-stream")
    with pytest.raises(StorageFull):
        async_to_sync(read_body)(request, never_read, io.BytesIO(), on_this_thread)
    anna.say(chat, "there is room for this")


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, "No space left on device"),
        OperationalError(1114, "The table 'chat_user' is full"),
        OperationalError(3, "Error writing file (OS errno 28 - No space left on device)"),
        ResponseError("MISCONF Errors writing to the AOF file: No space left on device"),
    ],
)
def test_each_way_of_meeting_a_full_disk_names_it(error, caplog):
    assert describe(error).message.startswith("The server's disk is full.")
    assert "disk is full" in caplog.text


def test_a_store_that_is_down_beside_a_full_disk_is_put_down_to_the_disk(monkeypatch):
    refused = RedisConnectionError("Connection refused")
    assert describe(refused).code == "unavailable"
    monkeypatch.setattr(disk, "FULL_BELOW", 2**62)
    assert describe(refused).message.startswith("The server's disk is full.")
