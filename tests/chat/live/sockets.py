import json

from websockets.sync.client import connect

PATIENCE = 20


class Socket:
    """An open events socket, past its `ready`."""

    def __init__(self, server, headers):
        url = server.url.replace("http", "ws", 1) + "/api/v1/events"
        self.connection = connect(url, additional_headers=headers, proxy=None).__enter__()
        self.waiting = []
        assert self.next() == {"type": "ready"}

    def next(self):
        """The next event but for pings, which can come at any time."""
        while not self.waiting:
            received = json.loads(self.connection.recv(PATIENCE))
            events = received if isinstance(received, list) else [received]
            self.waiting = [event for event in events if event["type"] != "ping"]
        return self.waiting.pop(0)

    def until(self, kind):
        """The events up to and including the first of this type."""
        seen = [self.next()]
        while seen[-1]["type"] != kind:
            seen.append(self.next())
        return seen

    def expect(self, kind):
        return self.until(kind)[-1]
