"""One community of the stand-in for VK: its messages, its methods and their limits."""

import secrets
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

# VK's limits are written out again here, so that a wrong constant in the client is noticed.
REQUESTS_PER_SECOND = 20
IDS_PER_CALL = 100
TEXT_LENGTH = 9000
CONVERSATION_PEERS = 2_000_000_000

Json = dict[str, Any]
Form = dict[str, str]


class Refusal(Exception):
    """Its arguments are VK's error code and text."""


@dataclass
class StandInCommunity:
    group_id: int
    last_id: int = 0
    token: str = field(default_factory=lambda: f"vk1.a.{secrets.token_urlsafe()}")
    long_poll_key: str = field(default_factory=secrets.token_hex)
    messages: dict[tuple[int, int], Json] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    events: list[Json] = field(default_factory=list)
    sent: list[Form] = field(default_factory=list)
    batch_sizes: list[int] = field(default_factory=list)
    refusals: Counter[int] = field(default_factory=Counter)
    # To rehearse trouble: error codes for the next API calls, `failed` values for the next polls.
    next_errors: deque[int] = field(default_factory=deque)
    next_poll_failures: deque[int] = field(default_factory=deque)
    changed: threading.Condition = field(default_factory=threading.Condition)
    _cmids: Counter[int] = field(default_factory=Counter)
    _call_times: deque[float] = field(default_factory=lambda: deque(maxlen=REQUESTS_PER_SECOND))

    def receive(self, text: str, from_id: int = 1, name: str = "VK Visitor", **more: Any) -> Json:
        """Someone writes to the community. Returns the event that VK would send."""
        with self.changed:
            peer_id = more.get("peer_id", from_id)
            in_conversation = peer_id > CONVERSATION_PEERS
            self._cmids[peer_id] += 1
            self.last_id += not in_conversation
            message = {
                "id": 0 if in_conversation else self.last_id,
                "conversation_message_id": self._cmids[peer_id],
                "peer_id": peer_id,
                "from_id": from_id,
                "date": int(time.time()),
                "text": text,
                **more,
            }
            key = (peer_id, self._cmids[peer_id]) if in_conversation else (0, self.last_id)
            self.messages[key] = message
            self.names[from_id] = name
            event = {"type": "message_new", "group_id": self.group_id, "v": "5.199"}
            event |= {"event_id": secrets.token_hex(20), "object": {"message": message}}
            self.events.append(event)
            self.changed.notify_all()
            return event

    def admit(self, form: Form) -> None:
        if form.get("access_token") != self.token:
            raise Refusal(5, f"User authorization failed: {form.get('access_token')}")
        now = time.monotonic()
        if len(self._call_times) == REQUESTS_PER_SECOND and now - self._call_times[0] < 1:
            raise Refusal(6, "Too many requests per second")
        self._call_times.append(now)
        if "v" not in form:
            raise Refusal(8, "Invalid request: v is required")
        if self.next_errors:
            raise Refusal(self.next_errors.popleft(), "Rehearsed error")

    def get_by_id(self, form: Form) -> Json:
        peer_id = int(form["peer_id"]) if "cmids" in form else 0
        ids = [int(each) for each in form["cmids" if peer_id else "message_ids"].split(",")]
        if len(ids) > IDS_PER_CALL:
            raise Refusal(100, f"More than {IDS_PER_CALL} ids")
        self.batch_sizes.append(len(ids))
        # VK promises no order, so give the least convenient one.
        items = [self.messages[peer_id, each] for each in ids if (peer_id, each) in self.messages]
        items.reverse()
        if length := int(form.get("preview_length", 0)):
            items = [item | {"text": item["text"][:length]} for item in items]
        reply: Json = {"count": len(items), "items": items}
        if form.get("extended") == "1":
            names = {item["from_id"]: self.names[item["from_id"]].partition(" ") for item in items}
            reply["profiles"] = [
                {"id": person, "first_name": first, "last_name": last}
                for person, (first, _, last) in names.items()
            ]
        return reply

    def send(self, form: Form) -> int:
        if len(form["message"]) > TEXT_LENGTH:
            raise Refusal(914, "Message is too long")
        if not -(2**31) <= int(form["random_id"]) < 2**31:
            raise Refusal(100, "random_id is not an int32")
        if form["random_id"] not in {each["random_id"] for each in self.sent} - {"0"}:
            self.sent.append({name: form[name] for name in ("peer_id", "message", "random_id")})
        return len(self.sent)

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
