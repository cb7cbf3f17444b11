"""Live events between processes. They all travel on one channel, and so keep their order."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import msgspec

from chat.storage.client import events_channel, redis

# Kind, chat or user, revision, seq, length of the client id. See also includes/announce.lua.
HEAD = struct.Struct(">cQQQH")

# About a chat. The payload of the first two is a record.
NEW, CHANGED, TRIMMED, REREAD = b"M", b"C", b"T", b"R"
# Several NEW in a row, which `unpacked` takes apart.
SEVERAL = b"S"
# Here `seq` is the user.
JOINED, LEFT = b"J", b"L"
# The payload is JSON for the browser. For everyone, a second line lists those who are left out.
FOR_CHAT, FOR_USER, FOR_EVERYONE = b"c", b"u", b"e"
RECHECK_LOGINS = b"k"

# Lua packs bytes as msgpack strings, which are then no UTF-8 and have to be cut out undecoded.
_decode_strings = msgspec.msgpack.Decoder(list[msgspec.Raw]).decode
STRING_HEAD_BYTES = {0xD9: 2, 0xDA: 3, 0xDB: 5}


class Event(NamedTuple):
    kind: bytes
    target_id: int
    revision: int = 0
    seq: int = 0
    client_id: str = ""
    payload: bytes = b""

    @classmethod
    def decode(cls, data: bytes) -> Self:
        kind, target_id, revision, seq, length = HEAD.unpack_from(data)
        end = HEAD.size + length
        return cls(kind, target_id, revision, seq, data[HEAD.size : end].decode(), data[end:])

    def text_and_left_out(self) -> tuple[str, set[int]]:
        """Of an event for everyone."""
        text, _newline, user_ids = self.payload.partition(b"\n")
        return text.decode(), set(msgspec.json.decode(user_ids or b"[]"))

    def unpacked(self) -> Iterator["Event"]:
        if self.kind != SEVERAL:
            yield self
            return
        for place, packed in enumerate(_decode_strings(self.payload)):
            string = bytes(packed)
            record = string[STRING_HEAD_BYTES.get(string[0], 1) :]
            yield Event(NEW, self.target_id, self.revision + place, self.seq + place, "", record)


def tell_chat(chat_id: int, event: Mapping[str, object]) -> None:
    """Sends a JSON event, with `chat_id` added, to the open tabs of every member."""
    _publish(FOR_CHAT, chat_id, msgspec.json.encode({**event, "chat_id": chat_id}))


def tell_user(user_id: int, event: Mapping[str, object]) -> None:
    _publish(FOR_USER, user_id, msgspec.json.encode(event))


def tell_everyone(event: Mapping[str, object], *, but: Sequence[int]) -> None:
    """`but` has the users who must not hear it: there are guests."""
    _publish(FOR_EVERYONE, 0, msgspec.json.encode(event) + b"\n" + msgspec.json.encode(but))


def recheck_logins(user_id: int) -> None:
    _publish(RECHECK_LOGINS, user_id)


def _publish(kind: bytes, target_id: int, payload: bytes = b"") -> None:
    redis().publish(events_channel(), HEAD.pack(kind, target_id, 0, 0, 0) + payload)
