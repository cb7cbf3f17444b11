"""The parts of VK's replies that we read."""

from typing import Any

import msgspec

from vk_pipeline.vk.fields import Fields


class Message(msgspec.Struct):
    id: int
    peer_id: int
    from_id: int
    date: int
    conversation_message_id: int = 0
    text: str = ""
    out: int | bool = 0
    random_id: int = 0
    # Who wrote it in the community's name, in VK's own interface.
    admin_author_id: int = 0
    update_time: int = 0
    attachments: Any = None
    reply_message: Any = None
    fwd_messages: Any = None
    geo: Any = None
    action: Any = None

    @property
    def number(self) -> int:
        """In a group conversation every `id` is 0."""
        return self.id or self.conversation_message_id

    def fields(self) -> Fields:
        return Fields(msgspec.structs.asdict(self))


class Profile(msgspec.Struct):
    id: int
    first_name: str = ""
    last_name: str = ""
    photo_100: str = ""


class Group(msgspec.Struct):
    id: int
    name: str = ""


class Messages(msgspec.Struct):
    items: list[Message]
    profiles: list[Profile] = []
    groups: list[Group] = []

    def sender_name(self, message: Message) -> str:
        name, admin = self.name_of(message.from_id), message.admin_author_id
        return f"{name} ({self.name_of(admin)})" if admin else name

    def name_of(self, sender: int) -> str:
        """Names come only with `extended`; without one, VK's own short address stands in."""
        if sender < 0:
            name = next((each.name for each in self.groups if each.id == -sender), "")
            return name or f"club{-sender}"
        person = next((each for each in self.profiles if each.id == sender), Profile(sender))
        return f"{person.first_name} {person.last_name}".strip() or f"id{sender}"


class Conversation(msgspec.Struct):
    last_message: Message | None = None


class Conversations(msgspec.Struct):
    items: list[Conversation]


class UploadServer(msgspec.Struct):
    upload_url: str


class Saved(msgspec.Struct):
    id: int
    owner_id: int
    access_key: str = ""

    def reference(self, kind: str) -> str:
        return f"{kind}{self.owner_id}_{self.id}_{self.access_key}".removesuffix("_")


class SavedDocument(msgspec.Struct):
    doc: Saved


class LongPollServer(msgspec.Struct):
    server: str
    key: str
    ts: str | int


class LongPollReply(msgspec.Struct):
    ts: str | int = ""
    failed: int = 0
    updates: list[Any] = []
