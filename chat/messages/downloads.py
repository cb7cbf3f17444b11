"""Serves a file through the message that holds it, so that it is gone whenever the message is."""

from django.core.files.storage import default_storage
from django.http import FileResponse, HttpRequest
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from chat.errors import NotFound
from chat.files import tickets
from chat.files.store import path_of, thumbnail_path_of
from chat.history import read
from chat.history.record import Attachment
from chat.identity.authentication import actor_of
from chat.messages import reading


@require_safe
def sent_file(request: HttpRequest, chat_id: int, seq: int, file_id: str) -> FileResponse:
    body = reading.entry(actor_of(request), chat_id, seq).record.body
    forwarded = read.pick_at([read.Place(*body.forward)] if body.forward else [])
    files = body.files + [file for one in forwarded.values() for file in one.record.body.files]
    return _serve(request, next((file for file in files if file.id == file_id), None))


@require_safe
def unsent_file(request: HttpRequest, chat_id: int, ticket: str) -> FileResponse:
    return _serve(request, tickets.redeem(actor_of(request), chat_id, ticket))


def _serve(request: HttpRequest, attachment: Attachment | None) -> FileResponse:
    if attachment is None or not default_storage.exists(path_of(attachment.id)):
        raise NotFound(_("There is no such file."), code="unknown_file")
    is_image = attachment.width is not None
    stored, content_type = path_of(attachment.id), attachment.content_type
    if not is_image:
        content_type = "application/octet-stream"
    elif "thumbnail" in request.GET:
        stored, content_type = thumbnail_path_of(attachment.id), "image/webp"
    response = FileResponse(
        default_storage.open(stored),
        as_attachment=not is_image,
        filename=attachment.name,
        content_type=content_type,
        headers={
            "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox",
            # A copy in the browser would outlive the message.
            "Cache-Control": "private, no-store",
        },
    )
    response.block_size = 256 * 1024
    return response


urlpatterns = [
    path("files/<int:chat_id>/<int:seq>/<file_id>", sent_file, name="sent-file"),
    path("files/<int:chat_id>/unsent/<ticket>", unsent_file, name="unsent-file"),
]
