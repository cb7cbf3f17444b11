"""Clients that carry on through outages, and remember what they were promised."""

import json
import random
import time
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


class Client:
    def __init__(self, url, token):
        self.headers = {"Authorization": f"Bearer {token}"}
        self.url = f"{url}/api/v1"
        self.http = httpx.Client(
            base_url=self.url, headers=self.headers, trust_env=False, timeout=60
        )

    def attempt(self, method, path, body=None):
        """None for an outage. Any other failure, a logout included, is a fault."""
        with suppress(httpx.TransportError):
            response = self.http.request(method, path, json=body)
            assert response.status_code in (200, 503), f"{method} {path}: {response.text}"
            if response.status_code == 200:
                return response.json()
        time.sleep(0.1)
        return None

    def insist(self, method, path, body=None):
        deadline = time.monotonic() + 180
        while (reply := self.attempt(method, path, body)) is None:
            assert time.monotonic() < deadline, f"{method} {path} never recovered"
        return reply

    def history(self, chat):
        texts = {}
        while True:
            query = f"after={max(texts, default=0)}&limit=200"
            page = self.insist("GET", f"/chats/{chat}/messages?{query}")["messages"]
            if not page:
                return texts
            texts |= {message["seq"]: message["text"] for message in page}


class Writer(Client):
    def __init__(self, url, token, name):
        super().__init__(url, token)
        self.name, self.random = name, random.Random(name)
        self.sent = {}  # by seq, the last acknowledged text
        self.scheduled, self.perhaps_scheduled = [], []
        self.steps = 0

    def work(self, chat, stop):
        while not stop.wait(0.03):
            text = f"{self.name} {self.steps}"
            self.random.choices([self.send, self.edit, self.schedule], [5, 2, 2])[0](chat, text)
            self.steps += 1

    def send(self, chat, text):
        reply = self.insist("POST", f"/chats/{chat}/messages", {"text": text, "client_id": text})
        assert reply["seq"] > max(self.sent, default=0)
        self.sent[reply["seq"]] = text

    def edit(self, chat, text):
        if self.sent:
            seq = self.random.choice(list(self.sent))
            self.insist("PATCH", f"/chats/{chat}/messages/{seq}", {"text": text})
            self.sent[seq] = text

    def schedule(self, chat, text):
        """It has no client id, so it is not repeated when its reply is lost."""
        body = {"chat_id": chat, "text": text, "send_at": "in 2 seconds"}
        (
            self.scheduled if self.attempt("POST", "/delayed", body) else self.perhaps_scheduled
        ).append(text)


class Reader(Client):
    """Keeps a copy of the chat from its events, and rereads only when the protocol says to."""

    def __init__(self, url, token):
        super().__init__(url, token)
        self.texts, self.revision = {}, None

    def work(self, chat, stop):
        events = self.url.replace("http", "ws", 1) + "/events"
        while not stop.wait(0.2):
            with (
                suppress(OSError, WebSocketException),
                connect(events, additional_headers=self.headers, proxy=None) as socket,
            ):
                while not stop.is_set():
                    with suppress(TimeoutError):
                        frame = json.loads(socket.recv(0.2))
                        for event in frame if isinstance(frame, list) else [frame]:
                            self.apply(chat, event)

    def apply(self, chat, event):
        is_change = event["type"] in ("message", "message_changed")
        if event["type"] in ("ready", "resync") or (
            is_change and event["revision"] > self.revision + 1
        ):
            self.revision = self.insist("GET", f"/chats/{chat}/messages?limit=1")["revision"]
            self.texts = self.history(chat)
        elif is_change and event["revision"] == self.revision + 1:
            self.revision += 1
            self.texts = self.texts | {event["message"]["seq"]: event["message"]["text"]}
