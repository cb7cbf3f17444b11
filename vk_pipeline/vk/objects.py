"""The parts of VK's replies that we read."""

from typing import Any

import msgspec


class Message(msgspec.Struct):
    id: int
    peer_id: int
    from_id: int
    date: int
    conversation_message_id: int = 0
    text: str = ""
    attachments: list[dict[str, Any]] = []
    fwd_messages: list[Any] = []
    geo: Any = None


class Profile(msgspec.Struct):
    id: int
    first_name: str = ""
    last_name: str = ""


class Group(msgspec.Struct):
    id: int
    name: str = ""


class Messages(msgspec.Struct):
    items: list[Message]
    profiles: list[Profile] = []
    groups: list[Group] = []

    def sender_name(self, message: Message) -> str:
        """Names come only with `extended`; without one, VK's own short address stands in."""
        sender = message.from_id
        if sender < 0:
            name = next((each.name for each in self.groups if each.id == -sender), "")
            return name or f"club{-sender}"
        person = next((each for each in self.profiles if each.id == sender), Profile(sender))
        return f"{person.first_name} {person.last_name}".strip() or f"id{sender}"


class LongPollServer(msgspec.Struct):
    server: str
    key: str
    ts: str | int


class LongPollReply(msgspec.Struct):
    ts: str | int = ""
    failed: int = 0
    updates: list[Any] = []
