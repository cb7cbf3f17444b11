"""The lines of an archive: a header, then one for each record."""

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec

from chat.history.record import Body, Kind, Record
from chat.storage.clock import iso

VERSION = 1
SUFFIX = ".jsonl.gz"
# Attachments and thumbnails lie in this directory beside the archives.
FILES = "files"

# Redis holds a body's fields under one letter each; an archive spells them out.
_SHORT = {field.name: field.encode_name for field in msgspec.structs.fields(Body)}
_LONG = {short: name for name, short in _SHORT.items()}


class Header(msgspec.Struct):
    format: Literal["tidechat-history"]
    version: int
    chat_id: Annotated[int, msgspec.Meta(ge=1)]
    # Tells this chat from one with the same id on another site.
    chat_created_at: Annotated[datetime, msgspec.Meta(tz=True)]
    first_seq: Annotated[int, msgspec.Meta(ge=1)]
    last_seq: int
    archived_at: Annotated[datetime, msgspec.Meta(tz=True)]
    # Its records below this seq had expired; 0 if none had. Early archives do not say.
    expired_below: int | None = None


class Line(msgspec.Struct):
    seq: int
    kind: Literal["text", "deleted", "notice"]
    time: Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]
    author_id: Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
    body: dict[str, Any]
    # These two are for whoever reads the file. Putting it back ignores them.
    author: str | None = None
    sent_at: str = ""


def line_of(seq: int, record: Record, author: str | None) -> Line:
    body = {_LONG[short]: value for short, value in msgspec.to_builtins(record.body).items()}
    kind: Any = record.kind.name.lower()
    return Line(seq, kind, record.time, record.author_id, body, author, iso(record.sent_at))


def record_of(line: Line) -> Record:
    if unknown := line.body.keys() - _SHORT.keys():
        raise ValueError(f"message {line.seq} has the unknown field {min(unknown)!r}")
    body = msgspec.convert({_SHORT[name]: value for name, value in line.body.items()}, Body)
    if not all(file.id.isalnum() for file in body.files):
        raise ValueError(f"message {line.seq} has a file whose id is not valid")
    return Record(Kind[line.kind.upper()], line.time, line.author_id, body)
