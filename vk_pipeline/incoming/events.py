"""VK's events, which have one shape in the Callback API and in Long Poll."""

from typing import Annotated, Any, Self

import msgspec

from vk_pipeline.payloads import Announcement, Id, Malformed
from vk_pipeline.vk.objects import Message

INCOMING, OUTGOING, EDITED = "message_new", "message_reply", "message_edit"


class Event(msgspec.Struct):
    type: str
    group_id: Id
    event_id: Annotated[str, msgspec.Meta(pattern=r"\A[!-~]{0,128}\Z")] = ""
    secret: str | None = None
    object: Any = None

    @classmethod
    def about(cls, group_id: int, event_type: str, message: Message) -> Self:
        """The event that VK should have sent."""
        event_id = f"{event_type}:{message.peer_id}:{message.number}:{message.update_time}"
        return cls(event_type, group_id, event_id, object=msgspec.structs.asdict(message))

    @property
    def message(self) -> dict[str, Any]:
        # Only `message_new` wraps it, and only since API 5.103.
        message = self.object.get("message", self.object) if isinstance(self.object, dict) else None
        if not isinstance(message, dict):
            raise Malformed(f"A `{self.type}` event needs `object.message`")
        return message

    def announcement(self) -> Announcement | None:
        if self.type not in {INCOMING, OUTGOING, EDITED}:
            return None
        message = self.message
        fields = {"group_id": self.group_id, "message_id": message.get("id")}
        if not message.get("id"):
            fields |= {"peer_id": message.get("peer_id", 0)}
            fields |= {"cmid": message.get("conversation_message_id", 0)}
        try:
            return msgspec.convert(fields, Announcement)
        except msgspec.ValidationError as error:
            raise Malformed(str(error)) from None


def parse(value: object) -> Event:
    try:
        return msgspec.convert(value, Event)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(str(error)) from None
