"""The parts of an export that we read. Slack writes null freely, so most fields allow it."""

from typing import Any

from msgspec import Struct

from integrations.slack.json_types import Content

# The files that list conversations, and the kind of chat that each one's become.
LISTS = {
    "channels.json": "channel",
    "groups.json": "channel",
    "mpims.json": "group",
    "dms.json": "direct",
}
# Where tools that complete an export put the files themselves, as FILE_ID/NAME.
UPLOADS = "__uploads"
EXACT_VERSION = 1


class Profile(Struct):
    name: str | None = None
    real_name: str | None = None
    display_name: str | None = None
    email: str | None = None
    guest_expiration_ts: float | None = None


class User(Struct):
    id: str
    name: str | None = None
    real_name: str | None = None
    profile: Profile | None = None
    tz: str | None = None
    deleted: bool = False
    is_bot: bool = False
    # A guest in several channels, a guest in one, and somebody from another organisation.
    is_restricted: bool | None = None
    is_ultra_restricted: bool | None = None
    is_stranger: bool | None = None


class Topic(Struct):
    value: str | None = None


class Pin(Struct):
    id: str = ""


class ExactChannel(Struct):
    """What `export_slack` adds to a conversation, because Slack's fields cannot say it."""

    version: int
    title: str = ""
    topic: str = ""
    roles: dict[str, str] = {}


class Channel(Struct):
    id: str
    name: str | None = None
    creator: str | None = None
    members: list[str] | None = None
    topic: Topic | None = None
    purpose: Topic | None = None
    pins: list[Pin] | None = None
    is_archived: bool = False
    is_private: bool = False
    tidechat: ExactChannel | None = None


class File(Struct):
    id: str = ""
    name: str | None = None
    title: str | None = None
    url_private: str | None = None
    url_private_download: str | None = None
    permalink: str | None = None
    is_external: bool = False
    mode: str | None = None


class Reaction(Struct):
    name: str
    users: list[str] = []


class Stamp(Struct):
    user: str | None = None
    ts: str | float | None = None


class ExactMessage(Struct, omit_defaults=True):
    """What `export_slack` adds to a message, so that it is read back unchanged."""

    version: int
    text: str = ""
    author_name: str = ""
    extra: dict[str, Any] = {}
    typed: bool = False
    code: str = ""
    params: dict[str, Any] = {}
    reply_to: str | None = None
    thread: str | None = None
    also_to_chat: bool = False
    mentions: list[str] = []
    mentions_channel: bool = False
    reactions: list[Reaction] = []


class Message(Content, kw_only=True):
    ts: str | float
    subtype: str | None = None
    user: str | None = None
    user_profile: Profile | None = None
    bot_id: str | None = None
    bot_profile: Profile | None = None
    thread_ts: str | float | None = None
    edited: Stamp | None = None
    comment: Stamp | None = None
    reactions: list[Reaction] | None = None
    pinned_to: list[str] | None = None
    file: File | None = None
    files: list[File] | None = None
    tidechat: ExactMessage | None = None
