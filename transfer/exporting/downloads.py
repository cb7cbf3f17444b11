"""The downloads, which a page's link and the API both lead to."""

from collections.abc import Callable, Iterator
from typing import Literal

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.errors import Invalid
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import Chat
from chat.storage.limits import throttle
from transfer.exporting import formats
from transfer.exporting.names import file_name
from transfer.exporting.own_data import own_data
from transfer.exporting.transcript import Transcript
from transfer.exporting.zips import zipped

Format = Literal["json", "csv", "html", "zip"]

ZIP = "application/zip"
WRITERS: dict[str, tuple[Callable[[Transcript], Iterator[bytes]], str]] = {
    "json": (formats.as_json, "application/json"),
    "csv": (formats.as_csv, "text/csv"),
    "html": (formats.as_html, "text/html"),
    "zip": (formats.as_zip, ZIP),
}


def chat_download(actor: Actor, chat_id: int, format_name: str) -> StreamingHttpResponse:
    if format_name not in WRITERS:
        raise Invalid(_("The format is one of json, csv, html and zip."))
    transcript = Transcript(actor, chat_id)
    throttle("export-chat", actor.id, limit=60, seconds=600)
    what = gettext_noop("Exported the chat as %(format)s")
    audit.record(actor, audit.Kind.EXPORT, what, Chat.objects.get(pk=chat_id), format=format_name)
    write, content_type = WRITERS[format_name]
    return _download(write(transcript), f"{transcript.chat['title']}.{format_name}", content_type)


def own_data_download(actor: Actor) -> StreamingHttpResponse:
    throttle("export-own-data", actor.id, limit=5, seconds=3600)  # it reads every chat
    audit.record(actor, audit.Kind.EXPORT, gettext_noop("Exported their own data"))
    return _download(zipped(own_data(actor)), "tidechat-my-data.zip", ZIP)


def _download(content: Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        content,
        content_type=content_type if content_type == ZIP else f"{content_type}; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, file_name(name)),
            "Cache-Control": "no-store",
        },
    )
