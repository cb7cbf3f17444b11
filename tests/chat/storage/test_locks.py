import pytest

from chat.storage.locks import Lock

pytestmark = pytest.mark.usefixtures("any_redis")


def test_only_the_holder_renews_or_releases():
    first, second = Lock("job", seconds=60), Lock("job", seconds=60)

    assert [first.acquire(), second.acquire(), first.acquire()] == [True, False, True]
    second.release()
    assert second.holder() == first.owner
    first.release()
    assert second.acquire()


def test_a_dead_holders_lock_expires():
    assert Lock("job", seconds=0.05).acquire()
    assert Lock("job", seconds=60).acquire(wait=20)
