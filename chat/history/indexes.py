"""What a record puts into its chat's indexes. It all follows from the record itself."""

from collections.abc import Collection
from typing import Literal, NamedTuple

import msgspec

from chat.history.record import MENTION_EVERYONE, NOT_ARCHIVED, Body, Kind

# A reply's states, as in includes/threads.lua.
COUNTED, UNCOUNTED = "c", "u"


class IndexMember(NamedTuple):
    """The member `label:seq` of a sorted set. The last three indexes have shapes of their own."""

    index_name: Literal[
        "pins",
        "kept",
        "mentions",
        "files",
        "replies",
        "quiet",
        "outside_main",
        "threads",
        "followers",
    ]
    label: str = ""
    # The message that it quotes, or its thread's root. 0 stands for the record's own seq.
    target: int = 0


def index_members(kind: Kind, body: Body) -> set[IndexMember]:
    # Notices, tombstones and what the main view leaves out do not count in the chat's unread.
    members = _of_text(body) if kind == Kind.TEXT else {IndexMember("quiet")}
    if body.thread:
        state = COUNTED if kind == Kind.TEXT else UNCOUNTED
        members.add(IndexMember("threads", state, body.thread))
    if not body.in_main_view or body.code == NOT_ARCHIVED:
        members |= {IndexMember("outside_main"), IndexMember("quiet")}
    return members


def pack(members: Collection[IndexMember]) -> bytes:
    """As includes/indexes.lua takes them."""
    return msgspec.msgpack.encode(list(members)) if members else b""


def _of_text(body: Body) -> set[IndexMember]:
    mentioned = [MENTION_EVERYONE] if MENTION_EVERYONE in body.mentions else body.mentions
    members = {IndexMember("mentions", str(user_id)) for user_id in mentioned}
    members.update(IndexMember("files", file.id) for file in body.files)
    if body.pinned:
        members.add(IndexMember("pins"))
    if body.kept_by:
        members.add(IndexMember("kept"))
    if body.reply_to:
        members.add(IndexMember("replies", target=body.reply_to))
    if body.thread:
        named = filter(None, body.mentions)
        members.update(IndexMember("followers", str(user_id), body.thread) for user_id in named)
    return members
