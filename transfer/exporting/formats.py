"""A transcript as JSON, CSV, one HTML file or a zip with its files, written piece by piece."""

from base64 import b64encode
from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

import msgspec
from django.core.files.storage import default_storage
from django.template.loader import render_to_string

from chat.files.present import File
from chat.files.spreadsheets import CSV_MARK, csv_rows
from chat.files.store import path_of, thumbnail_path_of
from chat.messages.present import Message
from chat.storage.clock import from_ms, iso
from transfer.exporting.transcript import Transcript
from transfer.exporting.zips import Member, attachment_name, stored_files, zipped

JSON_VERSION = 1
CSV_COLUMNS = (
    *("seq", "sent_at", "kind", "author", "author_name", "text"),
    *("reply_to", "edited_at", "pinned", "reactions", "files", "thread", "forwarded", "kept"),
)


def as_json(transcript: Transcript) -> Iterator[bytes]:
    chat = transcript.chat
    head = {
        "version": JSON_VERSION,
        "exported_at": iso(transcript.made_at),
        "chat": {name: chat.get(name) for name in ("id", "kind", "title", "topic", "private")},
        "members": [
            {name: member.get(name) for name in ("id", "username", "name", "role")}
            for member in transcript.members
        ],
    }
    yield msgspec.json.encode(head).removesuffix(b"}") + b',"messages":['
    for number, page in enumerate(transcript.pages()):
        yield (b",\n" if number else b"\n") + b",\n".join(map(msgspec.json.encode, page))
    yield b"\n]}\n"


def as_csv(transcript: Transcript) -> Iterator[bytes]:
    yield CSV_MARK + csv_rows([CSV_COLUMNS])
    for page in transcript.pages():
        yield csv_rows(map(_csv_row, page))


def as_zip(transcript: Transcript) -> Iterator[bytes]:
    def members() -> Iterator[Member]:
        files: dict[str, str] = {}
        yield "history.html", as_html(transcript, files)
        yield "history.json", as_json(transcript)
        yield from stored_files(files)

    return zipped(members())


def as_html(transcript: Transcript, linked: dict[str, str] | None = None) -> Iterator[bytes]:
    """With `linked`, files are links, and it notes there where each target is stored."""
    made_at = from_ms(transcript.made_at).astimezone(transcript.zone)
    frame = render_to_string("transfer/transcript.html", {"of": transcript, "made_at": made_at})
    opening, end_tag, closing = frame.rpartition("</main>")
    yield opening.encode()
    for page in transcript.pages():
        rows = [_html_row(message, transcript.zone, linked) for message in page]
        yield render_to_string("transfer/transcript_page.html", {"rows": rows}).encode()
    yield (end_tag + closing).encode()


def _csv_row(message: Message) -> list[str]:
    reactions = (f"{emoji} {' '.join(names)}" for emoji, names in message["reactions"].items())
    return [
        str(message["seq"]),
        message["sent_at"],
        message["kind"],
        message["author"] or "",
        message["author_name"],
        message["text"],
        str(message["reply_to"]["seq"]) if message["reply_to"] else "",
        message["edited_at"] or "",
        "yes" if message["pinned"] else "",
        "\n".join(reactions),
        "\n".join(file["name"] for file in message["files"]),
        str(message["thread"] or ""),
        message["forwarded"]["text"] if message["forwarded"] else "",
        "yes" if message["kept"] else "",
    ]


def _html_row(
    message: Message, zone: ZoneInfo, linked: dict[str, str] | None
) -> tuple[Message, str, list[tuple[File, str, str]]]:
    time = datetime.fromisoformat(message["sent_at"]).astimezone(zone)
    files = []
    for file in message["files"] + (message["forwarded"]["files"] if message["forwarded"] else []):
        link = ""
        if linked is not None:
            link = attachment_name(file["id"], file["name"])
            linked[link] = path_of(file["id"])
        files.append((file, _inline(file["id"]) if file["width"] else "", link))
    return message, f"{time:%Y-%m-%d %H:%M}", files


def _inline(file_id: str) -> str:
    try:
        with default_storage.open(thumbnail_path_of(file_id)) as thumbnail:
            return "data:image/webp;base64," + b64encode(thumbnail.read()).decode()
    except FileNotFoundError:  # pruned since its page was read
        return ""
