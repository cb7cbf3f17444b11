"""The JSON bodies that travel through the broker. Other programs write and read them too."""

from typing import Annotated, TypeVar

import msgspec

BATCH_SIZE = 100
MAX_BODY_BYTES = 64_000
# Ids are scores in Redis, and a double holds no larger integer exactly.
MAX_ID = 2**53 - 1

Id = Annotated[int, msgspec.Meta(ge=1, le=MAX_ID)]
IdOrZero = Annotated[int, msgspec.Meta(ge=0, le=MAX_ID)]
Ids = Annotated[list[Id], msgspec.Meta(max_length=BATCH_SIZE)]
Payload = TypeVar("Payload", bound=msgspec.Struct)


class Malformed(ValueError):
    """A body that no retry can make readable."""


class Announcement(msgspec.Struct, frozen=True, omit_defaults=True):
    """A new message. One in a group conversation has id 0, and goes by `peer_id` and `cmid`."""

    group_id: Id
    message_id: IdOrZero
    peer_id: IdOrZero = 0
    cmid: IdOrZero = 0

    def __post_init__(self) -> None:
        if not self.message_id and not (self.peer_id and self.cmid):
            raise ValueError("`message_id` 0 needs `peer_id` and `cmid`")


class Batch(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The parameters of one `messages.getById` call."""

    message_ids: Ids = []
    cmids: Ids = []
    peer_id: IdOrZero = 0
    preview_length: int
    extended: bool
    fields: list[str]
    group_id: Id

    def __post_init__(self) -> None:
        if bool(self.message_ids) == bool(self.cmids) or bool(self.cmids) != bool(self.peer_id):
            raise ValueError("A batch needs either `message_ids`, or `cmids` with `peer_id`")

    @property
    def ids(self) -> list[int]:
        return self.message_ids or self.cmids

    def narrowed_to(self, ids: list[int]) -> "Batch":
        return msgspec.structs.replace(self, **{"cmids" if self.peer_id else "message_ids": ids})


def encode(payload: msgspec.Struct) -> bytes:
    return msgspec.json.encode(payload)


def decode(body: bytes, kind: type[Payload]) -> Payload:
    """Numbers may come as strings, as many producers send them."""
    if len(body) > MAX_BODY_BYTES:
        raise Malformed(f"The body is longer than {MAX_BODY_BYTES} bytes")
    try:
        return msgspec.json.decode(body, type=kind, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(str(error)) from None
