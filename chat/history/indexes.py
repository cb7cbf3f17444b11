"""What a record puts into its chat's indexes. It all follows from the record itself."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec

from chat.history.record import MENTION_EVERYONE, Body, Kind


class IndexMember(NamedTuple):
    """The member `label:seq` of one of the chat's sorted sets."""

    index_name: Literal["pins", "mentions", "files", "replies", "quiet"]
    label: str = ""
    # 0 stands for the record's own seq.
    score: int = 0


def index_members(kind: Kind, body: Body) -> set[IndexMember]:
    if kind != Kind.TEXT:
        return {IndexMember("quiet")}  # Notices and tombstones do not count as unread.
    mentioned = [MENTION_EVERYONE] if MENTION_EVERYONE in body.mentions else body.mentions
    members = {IndexMember("mentions", str(user_id)) for user_id in mentioned}
    members.update(IndexMember("files", file.id) for file in body.files)
    if body.pinned:
        members.add(IndexMember("pins"))
    if body.reply_to:
        members.add(IndexMember("replies", score=body.reply_to))
    return members


def pack(members: Collection[IndexMember]) -> bytes:
    """As includes/indexes.lua takes them."""
    return msgspec.msgpack.encode(list(members)) if members else b""
