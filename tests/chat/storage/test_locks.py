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


def test_an_outage_does_not_hide_why_the_work_ended(settings, tmp_path):
    lock, working = Lock("job", seconds=60), settings.REDIS_URL
    assert lock.acquire()
    settings.REDIS_URL = f"unix://{tmp_path}/nothing.sock"
    with pytest.raises(KeyboardInterrupt), lock.kept():
        raise KeyboardInterrupt
    settings.REDIS_URL = working
    assert lock.holder() == lock.owner
