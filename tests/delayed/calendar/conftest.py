import pytest

from tests.people import Caller, channel_of


@pytest.fixture
def anna():
    anna = Caller("anna")
    anna.patch("/me/settings", {"time_zone": "Europe/Berlin"})
    return anna


@pytest.fixture
def chat(anna):
    return channel_of(anna, title="plans")
