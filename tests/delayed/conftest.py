import pytest

from tests.people import Caller, channel_of


@pytest.fixture
def anna():
    return Caller("anna")


@pytest.fixture
def boris():
    return Caller("boris")


@pytest.fixture
def chat(anna, boris):
    """The id of a channel that Boris owns and Anna is in."""
    return channel_of(boris, anna)
