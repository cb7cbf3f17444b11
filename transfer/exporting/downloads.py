"""The downloads, which a page's link and the API both lead to."""

from tempfile import TemporaryFile
from typing import Literal

from django.http import FileResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.identity.actor import Actor
from chat.storage.limits import throttle
from transfer.exporting import formats
from transfer.exporting.names import file_name
from transfer.exporting.own_data import write_own_data
from transfer.exporting.transcript import Transcript

Format = Literal["json", "csv", "html"]

WRITERS = {
    "json": (formats.as_json, "application/json"),
    "csv": (formats.as_csv, "text/csv"),
    "html": (formats.as_html, "text/html"),
}


def chat_download(actor: Actor, chat_id: int, format_name: str) -> StreamingHttpResponse:
    if format_name not in WRITERS:
        raise Invalid(_("The format is one of json, csv and html."))
    transcript = Transcript(actor, chat_id)
    throttle("export-chat", actor.id, limit=60, seconds=600)
    write, content_type = WRITERS[format_name]
    name = file_name(f"{transcript.chat['title']}.{format_name}")
    return StreamingHttpResponse(
        write(transcript),
        content_type=f"{content_type}; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            "Cache-Control": "no-store",
        },
    )


def own_data_download(actor: Actor) -> FileResponse:
    throttle("export-own-data", actor.id, limit=5, seconds=3600)  # it reads every chat
    archive = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_own_data(actor, archive)
    archive.seek(0)
    response = FileResponse(archive, as_attachment=True, filename="tidechat-my-data.zip")
    response["Cache-Control"] = "no-store"
    return response
