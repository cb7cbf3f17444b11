import pytest

from chat.storage.clock import now_ms
from retention import plan
from tests.retention.strategies import DAY


@pytest.fixture
def days_pass(monkeypatch):
    """Moves the clock that grace periods go by."""

    def move(days):
        monkeypatch.setattr(plan, "now_ms", lambda: now_ms() + round(days * DAY * 1000))

    return move
