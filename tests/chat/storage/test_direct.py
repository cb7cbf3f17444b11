from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest
from redis import exceptions

from chat.storage import direct
from chat.storage.client import OPTIONS
from chat.storage.direct import DirectRedis, Packer


@pytest.fixture
def client(settings):
    options = OPTIONS | {"socket_timeout": 1, "command_packer": Packer()}
    with closing(DirectRedis.from_url(settings.REDIS_URL, **options)) as client:
        yield client


def test_threads_never_get_each_others_replies(client):
    words = [f"слово {number}" for number in range(2000)]
    with ThreadPoolExecutor(8) as threads:
        assert [reply.decode() for reply in threads.map(client.echo, words)] == words
    assert client.connection_pool._created_connections <= 8


def test_a_connection_that_redis_closed_meanwhile_is_replaced(client, monkeypatch, shared_install):
    monkeypatch.setattr(direct, "monotonic", count().__next__)
    closed = client.client_id()
    shared_install.redis().client_kill_filter(_id=closed)
    assert client.client_id() > closed


def test_a_failed_command_leaves_no_reply_for_the_next(client, monkeypatch, shared_install):
    monkeypatch.setattr(direct, "TRUSTED_SECONDS", 3600)
    with pytest.raises(exceptions.ResponseError, match="unknown command"):
        client.execute_command("NOTHING")
    with pytest.raises(exceptions.TimeoutError):
        client.blpop(["empty"])
    shared_install.redis().rpush("empty", "late")
    assert client.echo("mine") == b"mine"
