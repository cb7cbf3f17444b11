"""A delayed message as it is stored: a stamp that Lua compares, then msgpack."""

import struct
from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from chat.errors import Invalid
from chat.history.answers import Question
from chat.history.record import Body
from delayed.times.series import Series

FORMAT_VERSION = 1
# The format, and the entry's version, which every change raises.
STAMP = struct.Struct(">BI")
_FORMAT_BYTE = bytes([FORMAT_VERSION])
_YEAR_9000_MS = 221_845_392_000_000

Status = Literal["pending", "paused", "failed"]
When = Literal["working_hours", "online"]


class Damaged(Exception):
    """Stored bytes that this release cannot read."""


class Failure(StrEnum):
    NO_ACCESS = "no_access"
    READ_ONLY = "read_only"
    CHAT_DELETED = "chat_deleted"
    HELD = "held"
    CHAT_DAMAGED = "chat_damaged"
    DAMAGED = "damaged"
    ANSWERED = "answered"
    ANSWER_UNKNOWN = "answer_unknown"


class Awaited(msgspec.Struct, frozen=True, array_like=True, gc=False):
    when: When
    user_id: int


class ScheduleEntry(msgspec.Struct, omit_defaults=True, kw_only=True, gc=False):
    """Stored under one-letter names. A field can be added; none can be renamed or reused."""

    chat_id: Annotated[int, msgspec.Meta(ge=1, lt=10**14)] = msgspec.field(name="c")
    author_id: Annotated[int, msgspec.Meta(ge=1, lt=2**32)] = msgspec.field(name="a")
    due_ms: Annotated[int, msgspec.Meta(ge=0, le=_YEAR_9000_MS)] = msgspec.field(name="d")
    body: Body = msgspec.field(name="b")
    series: Series | None = msgspec.field(default=None, name="s")
    paused: bool = msgspec.field(default=False, name="p")
    failure: Failure | None = msgspec.field(default=None, name="f")
    # For reminders and webhooks: the message is then unread for whoever scheduled it, too.
    without_author: bool = msgspec.field(default=False, name="r")
    # Whom it waits for. Until they come online, `due_ms` is the latest time.
    awaits: Awaited | None = msgspec.field(default=None, name="w")
    # It goes only while this has no answer.
    unless: Question | None = msgspec.field(default=None, name="u")
    # Where it was read from, and the stamp that it had. Neither is part of the msgpack.
    id: str = ""
    stamp: bytes = b""

    @property
    def version(self) -> int:
        return int.from_bytes(self.stamp[1:])

    @property
    def status(self) -> Status:
        return "failed" if self.failure else "paused" if self.paused else "pending"

    @property
    def waits_for_online(self) -> int | None:
        """The id of the person, while it is pending."""
        if self.awaits and self.awaits.when == "online" and self.status == "pending":
            return self.awaits.user_id
        return None

    @property
    def file_ids(self) -> list[str]:
        return [file.id for file in self.body.files]

    def revised(self, **changes: object) -> "ScheduleEntry":
        return replace(self, stamp=STAMP.pack(FORMAT_VERSION, self.version + 1), **changes)

    def next_after(self, ms: int) -> "ScheduleEntry | None":
        """The next occurrence. After an outage that is one in the future, not each missed one."""
        series = self.series and self.series.after(max(ms, self.due_ms))
        return self.revised(series=series, due_ms=series.due_ms, failure=None) if series else None

    def encode(self) -> bytes:
        series = self.series and self.series.as_stored
        return self.stamp + _encode(replace(self, id="", stamp=b"", series=series))


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(ScheduleEntry).decode


def decode(entry_id: bytes, stored: bytes | None) -> ScheduleEntry:
    if not stored or not stored.startswith(_FORMAT_BYTE):
        raise Damaged(f"it is stored in format {stored[0]}" if stored else "it has no content")
    try:
        entry = _decode(stored[STAMP.size :])
        entry.id, entry.stamp = entry_id.decode(), stored[: STAMP.size]
        if entry.series:
            entry.series.check()
    except (ValueError, KeyError, OSError, Invalid) as error:
        raise Damaged(str(error)) from error
    return entry
