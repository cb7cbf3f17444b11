import pytest

from tests.people import Caller, channel_of


@pytest.fixture
def anna():
    return Caller("anna")


@pytest.fixture
def boris():
    return Caller("boris")


@pytest.fixture
def clara():
    return Caller("clara")


@pytest.fixture
def chat(anna, boris):
    """The id of a private channel that anna owns and boris is in. clara is an outsider."""
    return channel_of(anna, boris, private=True)
