"""Putting files into Django's storage."""

import mimetypes
import secrets
from typing import IO

from django.conf import settings
from django.core.files.base import ContentFile, File
from django.core.files.storage import FileSystemStorage, default_storage
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from chat.errors import TooLarge
from chat.files.images import thumbnail_of
from chat.files.names import shown_name
from chat.history import file_uses
from chat.history.record import Attachment
from chat.identity.actor import Actor
from chat.rooms import access
from chat.storage.capacity import require_disk, require_room
from chat.storage.limits import throttle

# How long a file waits for a message to take it.
UNSENT_SECONDS = 2 * 86400


def upload(actor: Actor, chat_id: int, file: "UploadedFile[bytes]") -> Attachment:
    access.require_writer(actor, chat_id)
    throttle("upload", actor.id, limit=300, seconds=600)
    if (file.size or 0) > max_upload_bytes():
        raise file_too_large()
    return store(chat_id, file.name or "file", file, while_serving=True)


def store(
    chat_id: int, name: str, content: IO[bytes], *, while_serving: bool = False, file_id: str = ""
) -> Attachment:
    """The file belongs to this chat, and is removed again unless a record takes it in time."""
    require_room()
    if isinstance(default_storage, FileSystemStorage):
        require_disk(getattr(content, "size", 0), str(default_storage.location))
    file_id = file_id or secrets.token_hex(16)
    # Queued before it is written, so that no crash leaves a file which nothing knows of.
    file_uses.expect(chat_id, file_id, seconds=UNSENT_SECONDS)
    file = File(content)
    default_storage.save(path_of(file_id), file)
    size = default_storage.size(path_of(file_id))
    name = shown_name(name)

    file.seek(0)
    if thumbnail := thumbnail_of(file, opaque=True, while_serving=while_serving):
        webp, width, height, content_type = thumbnail
        default_storage.save(thumbnail_path_of(file_id), ContentFile(webp))
        return Attachment(file_id, name, size, content_type, width, height)
    return Attachment(
        file_id, name, size, mimetypes.guess_type(name)[0] or "application/octet-stream"
    )


def path_of(file_id: str) -> str:
    return f"attachments/{file_id[:2]}/{file_id}"


def thumbnail_path_of(file_id: str) -> str:
    return f"{path_of(file_id)}.webp"


def max_upload_bytes() -> int:
    return int(settings.TIDECHAT_MAX_UPLOAD_MB) * 1024 * 1024


def file_too_large() -> TooLarge:
    limit = {"limit": settings.TIDECHAT_MAX_UPLOAD_MB}
    return TooLarge(_("This file is too large: the limit is %(limit)d MB.") % limit)
