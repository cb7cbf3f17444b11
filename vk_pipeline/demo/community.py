"""One community of the stand-in for VK: its messages, and what people do on VK's side."""

import secrets
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

from vk_pipeline.demo import attachments
from vk_pipeline.demo.attachments import Json

CONVERSATION_PEERS = 2_000_000_000

Form = dict[str, str]


class Refusal(Exception):
    """Its arguments are VK's error code and text."""


@dataclass
class StandInCommunity:
    group_id: int
    # Where its files are served.
    url: str
    last_id: int = 0
    token: str = field(default_factory=lambda: f"vk1.a.{secrets.token_urlsafe()}")
    long_poll_key: str = field(default_factory=secrets.token_hex)
    messages: dict[tuple[int, int], Json] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    events: list[Json] = field(default_factory=list)
    sent: list[Form] = field(default_factory=list)
    # The message's id for each peer and `random_id` that VK still remembers.
    random_ids: dict[tuple[int, int], int] = field(default_factory=dict)
    # Each uploaded file's name and content. Its id is its place, from 1.
    uploads: list[tuple[str, bytes]] = field(default_factory=list)
    batch_sizes: list[int] = field(default_factory=list)
    refusals: Counter[int] = field(default_factory=Counter)
    call_times: deque[float] = field(default_factory=deque)
    # To rehearse trouble: error codes for the next API calls, `failed` values for the next polls.
    next_errors: deque[int] = field(default_factory=deque)
    next_poll_failures: deque[int] = field(default_factory=deque)
    changed: threading.Condition = field(default_factory=threading.Condition)
    _cmids: Counter[int] = field(default_factory=Counter)

    def receive(self, text: str, from_id: int = 1, name: str = "VK Visitor", **more: Any) -> Json:
        """Someone writes to the community. Returns the event that VK would send."""
        with self.changed:
            self.names[from_id] = name
            message = self._add(text, **{"from_id": from_id, "peer_id": from_id, "out": 0} | more)
            return self._tell("message_new", {"message": message, "client_info": {}})

    def answer(self, peer_id: int, text: str, **more: Any) -> Json:
        """The community writes, as from VK's own interface unless there is a `random_id`."""
        with self.changed:
            origin = {"from_id": -self.group_id, "peer_id": peer_id, "out": 1, "random_id": 0}
            return self._tell("message_reply", self._add(text, **origin | more))

    def edit(self, message_id: int, text: str, **more: Any) -> Json:
        with self.changed:
            changes = {"text": text, "update_time": int(time.time()), **more}
            self.messages[0, message_id] = self.messages[0, message_id] | changes
            return self._tell("message_edit", self.messages[0, message_id])

    def attachment(self, kind: str) -> Json:
        return attachments.sample(kind, self.url)

    def _add(self, text: str, peer_id: int, **more: Any) -> Json:
        in_conversation = peer_id > CONVERSATION_PEERS
        self._cmids[peer_id] += 1
        self.last_id += not in_conversation
        message = {
            "id": 0 if in_conversation else self.last_id,
            "conversation_message_id": self._cmids[peer_id],
            "peer_id": peer_id,
            "date": int(time.time()),
            "version": len(self.messages) + 1,
            "text": text,
            **more,
        }
        key = (peer_id, self._cmids[peer_id]) if in_conversation else (0, self.last_id)
        self.messages[key] = message
        return message

    def _tell(self, event_type: str, about: Json) -> Json:
        event = {"type": event_type, "group_id": self.group_id, "v": "5.199"}
        event |= {"event_id": secrets.token_hex(20), "object": about}
        self.events.append(event)
        self.changed.notify_all()
        return event

    def poll(self, form: Form) -> Json:
        ts = int(form["ts"])
        self.changed.wait_for(
            lambda: len(self.events) != ts or self.next_poll_failures, int(form["wait"])
        )
        failed = self.next_poll_failures.popleft() if self.next_poll_failures else 0
        if failed == 1 or ts > len(self.events):
            return {"failed": 1, "ts": str(len(self.events))}
        if failed:
            self.long_poll_key = secrets.token_hex()
        if form["key"] != self.long_poll_key:
            return {"failed": failed or 2}
        return {"ts": str(len(self.events)), "updates": self.events[ts:]}
