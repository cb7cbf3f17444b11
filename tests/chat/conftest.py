import pytest

from tests.people import channel_of


@pytest.fixture
def chat(anna, boris):
    """The id of a private channel that anna owns and boris is in. clara is an outsider."""
    return channel_of(anna, boris, private=True)
