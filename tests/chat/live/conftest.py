import pytest

from tests.chat.live.sockets import Socket


@pytest.fixture
def listen(server):
    sockets = []

    def listen(caller=None, *, on=server, headers=None):
        sockets.append(Socket(on, headers or caller.headers))
        return sockets[-1]

    yield listen
    for socket in sockets:
        socket.connection.close()
