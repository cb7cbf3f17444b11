import pytest
from django.utils import timezone


@pytest.fixture
def one_hour(monkeypatch):
    """Repeats are counted by the hour, so it must not end during the test."""
    moment = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: moment)
    return moment
