"""What a record puts into its chat's indexes. It all follows from the record itself."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec

from chat.history.record import MENTION_EVERYONE, Body, Kind


class Mark(NamedTuple):
    """The member `label:seq` of one of the chat's sorted sets."""

    index_name: Literal["pins", "mentions", "files", "replies", "quiet"]
    label: str = ""
    # 0 stands for the record's own seq.
    score: int = 0


def marks_of(kind: Kind, body: Body) -> set[Mark]:
    if kind != Kind.TEXT:
        return {Mark("quiet")}  # Notices and tombstones do not count as unread.
    mentioned = [MENTION_EVERYONE] if MENTION_EVERYONE in body.mentions else body.mentions
    marks = {Mark("mentions", str(user_id)) for user_id in mentioned}
    marks.update(Mark("files", file.id) for file in body.files)
    if body.pinned:
        marks.add(Mark("pins"))
    if body.reply_to:
        marks.add(Mark("replies", score=body.reply_to))
    return marks


def pack(marks: Collection[Mark]) -> bytes:
    """As includes/marks.lua takes them."""
    return msgspec.msgpack.encode(list(marks)) if marks else b""
