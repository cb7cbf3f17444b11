import pytest

from tests.people import channel_of


@pytest.fixture
def chat(anna, boris):
    """The id of a channel that Boris owns and Anna is in."""
    return channel_of(boris, anna)
