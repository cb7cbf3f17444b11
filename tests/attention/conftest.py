from concurrent.futures import wait
from contextlib import closing

import pytest

from attention.notifier import run
from chat.storage.clock import now_ms
from tests.chat.accounts.conftest import outbox  # noqa: F401
from tests.chat.live.conftest import listen  # noqa: F401
from tests.people import channel_of, direct_of
from tests.push_service import push_service


@pytest.fixture
def service(settings):
    with push_service() as service:
        settings.TIDECHAT_PUSH_ORIGINS = [service.origin]
        yield service


@pytest.fixture
def phone(service, anna):
    return service.subscribe(anna)


@pytest.fixture
def chat(anna, boris):
    return channel_of(anna, boris, title="harbour")


@pytest.fixture
def direct(anna, boris):
    return direct_of(anna, boris)


class Driver:
    """A notifier whose clock stands still between calls, so no test depends on its own speed."""

    def __init__(self, notifier):
        self.notifier, self.now = notifier, 0

    def __call__(self, seconds=2, *, unanswered=0):
        """Does all that is due so much later, and waits for all answers but `unanswered`."""
        while self.notifier.stages[0](self.now):
            pass
        self.now = max(self.now, now_ms()) + round(seconds * 1000)
        while self.notifier.step() | self.notifier.step() or len(self.flights()) > unanswered:
            wait(self.flights(), 0.05)

    def flights(self):
        return [one.answer for box in self.notifier.outboxes for one in box.flights.values()]


@pytest.fixture
def new_notifier(monkeypatch):
    def fail(_notifier, error):
        raise error

    monkeypatch.setattr(run.Notifier, "complain", fail)

    def new_notifier(notifier):
        driver = Driver(notifier)
        monkeypatch.setattr(run, "now_ms", lambda: driver.now)
        driver(0)
        return driver

    return new_notifier


@pytest.fixture
def notify(service, new_notifier):
    with closing(run.Notifier()) as notifier:
        yield new_notifier(notifier)
