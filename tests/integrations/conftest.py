import pytest

from integrations.slack import ids
from tests.integrations.bots import Bot
from tests.people import channel_of


@pytest.fixture
def bot(anna):
    return Bot("robot", anna)


@pytest.fixture
def room(anna, bot):
    """Anna's channel "Night ops", with the bot in it."""
    return channel_of(anna, bot, title="Night ops")


@pytest.fixture
def channel(room):
    return ids.of_chat(room).id
