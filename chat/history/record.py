"""The stored form of a message: a fixed header that Lua reads, and a body that it never parses."""

import struct
from enum import IntEnum
from typing import Any, Literal, Self

import msgspec

from chat.errors import TidechatError

FORMAT_VERSION = 1
# Version, kind, time, author. includes/chat.lua has the same layout.
HEADER = struct.Struct(">BBqI")
MENTION_EVERYONE = 0
SHORT_MAP = 0x80

Format = Literal["chat", "markdown"]
# The code of a tombstone that only fills a gap between restored archives.
NOT_ARCHIVED = "not_archived"


class UnknownFormat(TidechatError):
    status = 500
    code = "newer_format"


class Kind(IntEnum):
    TEXT = 1
    DELETED = 2
    NOTICE = 3


KINDS = {kind.value: kind for kind in Kind}


class Attachment(msgspec.Struct, frozen=True, array_like=True):
    id: str
    name: str
    size: int
    content_type: str
    # Only images have a size on screen, and with it a thumbnail.
    width: int | None = None
    height: int | None = None


class Body(msgspec.Struct, omit_defaults=True, kw_only=True, gc=False):
    """Stored under one-letter names. A field can be added; none can be renamed or reused."""

    text: str = msgspec.field(default="", name="t")
    # The text is in the chat's own dialect. Otherwise it is strict Markdown.
    typed: bool = msgspec.field(default=False, name="d")
    reply_to: int | None = msgspec.field(default=None, name="r")
    # The root of the thread that it is in, and whether it shows in the main view as well.
    thread: int | None = msgspec.field(default=None, name="w")
    also_to_chat: bool = msgspec.field(default=False, name="a")
    # The chat and the seq of the message that it forwards.
    forward: tuple[int, int] | None = msgspec.field(default=None, name="k")
    mentions: list[int] = msgspec.field(default_factory=list, name="m")
    # Groups that the text names, such as "here". Their people are among the mentions.
    groups: list[str] = msgspec.field(default_factory=list, name="g")
    # The chat that each `#name` leads to.
    channels: dict[str, int] = msgspec.field(default_factory=dict, name="h")
    files: list[Attachment] = msgspec.field(default_factory=list, name="f")
    reactions: dict[str, list[int]] = msgspec.field(default_factory=dict, name="x")
    pinned: bool = msgspec.field(default=False, name="i")
    # Who marked it to outlive pruning, and who waits for its author's consent to that.
    kept_by: int | None = msgspec.field(default=None, name="y")
    keep_asked_by: int | None = msgspec.field(default=None, name="q")
    # It rings outside its readers' working hours, unless they forbid that.
    urgent: bool = msgspec.field(default=False, name="u")
    # Its author's time zone, if the text may name a time of day.
    time_zone: str = msgspec.field(default="", name="l")
    edited_at: int | None = msgspec.field(default=None, name="e")
    # When it was written, if that was before the record ahead of it (a late import).
    original_time: int | None = msgspec.field(default=None, name="o")
    # Shown instead of the author's name: a webhook's, or that of a sender with no account.
    author_name: str = msgspec.field(default="", name="n")
    code: str = msgspec.field(default="", name="c")
    params: dict[str, Any] = msgspec.field(default_factory=dict, name="p")
    # JSON values for the apps above `chat`, each under its own key. Members can read them.
    extra: dict[str, Any] = msgspec.field(default_factory=dict, name="z")

    @property
    def format(self) -> Format:
        return "chat" if self.typed else "markdown"

    @property
    def in_main_view(self) -> bool:
        return self.also_to_chat or not self.thread


_encode = msgspec.msgpack.Encoder().encode
decode_body = msgspec.msgpack.Decoder(Body).decode


def encode_body(body: Body) -> bytes:
    """msgspec sizes the map's header for all fields, two bytes more than most bodies need."""
    packed = _encode(body)
    return bytes([SHORT_MAP + packed[2]]) + packed[3:] if packed[2] < 16 else packed


class Record(msgspec.Struct, gc=False):
    kind: Kind
    # Never earlier than the record before, so that history can be searched by time.
    time: int
    # 0 where nobody with an account wrote it.
    author_id: int
    body: Body

    @property
    def sent_at(self) -> int:
        return self.time if self.body.original_time is None else self.body.original_time

    def encode(self) -> bytes:
        header = HEADER.pack(FORMAT_VERSION, self.kind, self.time, self.author_id)
        return header + encode_body(self.body)

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        version, kind, time, author_id = HEADER.unpack_from(stored)
        if version != FORMAT_VERSION:
            raise UnknownFormat(
                f"A message is stored in format {version}, and this release reads format "
                f"{FORMAT_VERSION}. Upgrade Tidechat."
            )
        return cls(KINDS[kind], time, author_id, decode_body(stored[HEADER.size :]))
