import pytest

from integrations.slack import ids
from tests.integrations.bots import Bot
from tests.integrations.sockets import BotSocket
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


@pytest.fixture
def open_socket(server):
    opened = []

    def open_socket(bot, at=server):
        opened.append(BotSocket(at, bot))
        return opened[-1]

    yield open_socket
    for socket in opened:
        socket.connection.close()
