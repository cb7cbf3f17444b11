from typing_extensions import TypedDict

from chat.files import tickets
from chat.history.record import Attachment


class File(TypedDict):
    id: str
    name: str
    size: int
    content_type: str
    url: str
    thumbnail_url: str | None
    width: int | None
    height: int | None


def sent_file(chat_id: int, seq: int, attachment: Attachment) -> File:
    return _file(attachment, attachment.id, f"/files/{chat_id}/{seq}/{attachment.id}")


def unsent_file(user_id: int, chat_id: int, attachment: Attachment) -> File:
    """Its id is what `compose` takes."""
    ticket = tickets.issue(user_id, chat_id, attachment)
    return _file(attachment, ticket, f"/files/{chat_id}/unsent/{ticket}")


def _file(attachment: Attachment, file_id: str, url: str) -> File:
    return File(
        id=file_id,
        name=attachment.name,
        size=attachment.size,
        content_type=attachment.content_type,
        url=url,
        thumbnail_url=f"{url}?thumbnail" if attachment.width else None,
        width=attachment.width,
        height=attachment.height,
    )
