"""VK's events, which have one shape in the Callback API and in Long Poll."""

from typing import Annotated, Any

import msgspec

from vk_pipeline.payloads import Announcement, Id, Malformed


class Event(msgspec.Struct):
    type: str
    group_id: Id
    event_id: Annotated[str, msgspec.Meta(pattern=r"\A[!-~]{0,128}\Z")] = ""
    secret: str | None = None
    object: Any = None

    def announcement(self) -> Announcement | None:
        if self.type != "message_new":
            return None
        # Before API 5.103 the object was the message itself.
        message = self.object.get("message", self.object) if isinstance(self.object, dict) else None
        if not isinstance(message, dict):
            raise Malformed("A `message_new` event needs `object.message`")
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
