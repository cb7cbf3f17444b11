"""A bot's socket, spoken to frame by frame."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
from websockets.sync.client import connect

PATIENCE = 30


def socket_url(server, bot):
    return httpx.post(
        f"{server.url}/slack/api/apps.connections.open", headers=bot.headers, timeout=PATIENCE
    ).json()["url"]


class BotSocket:
    def __init__(self, server, bot):
        self.connection = connect(socket_url(server, bot), open_timeout=PATIENCE).__enter__()
        assert self.envelope()["type"] == "hello"

    def envelope(self):
        return json.loads(self.connection.recv(PATIENCE))

    def acknowledge(self, envelope, payload=None):
        self.connection.send(
            json.dumps({"envelope_id": envelope["envelope_id"], "payload": payload})
        )

    def event(self):
        envelope = self.envelope()
        self.acknowledge(envelope)
        # On a busy machine the acknowledgement of the one before may have come late.
        return self.event() if envelope["retry_attempt"] else envelope["payload"]["event"]

    def answering(self, ask, answer=None):
        """Runs `ask`, acknowledges the request that it causes, and gives the request's payload."""

        def listen():
            while (envelope := self.envelope())["type"] == "events_api":
                self.acknowledge(envelope)
            self.acknowledge(envelope, answer)
            return envelope["payload"]

        with ThreadPoolExecutor(1) as pool:
            heard = pool.submit(listen)
            ask()
            return heard.result()
