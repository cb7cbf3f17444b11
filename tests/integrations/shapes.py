"""The fields that Slack's published description of its Web API requires of each reply.

A string is a pattern, a list stands for any number of its item, a tuple for any one of its items,
and a name that ends in "?" may be missing. `post_at` is a number, as Slack really sends it.
"""

import re

TS, USER, TEAM = r"\d{10}\.\d{6}", r"[UW][A-Z0-9]{2,}", r"T[A-Z0-9]{2,}"
CHANNEL, BOT, SCHEDULED = r"[CGD][A-Z0-9]{8,}", r"B[A-Z0-9]{8,}", r"Q[A-Z0-9]{8,}"
FILE = {"id": r"F[A-Z0-9]{8,}", "name": str, "title": str}
PAGED = {"response_metadata": {"next_cursor": str}}
MESSAGE = {
    "type": "message",
    "ts": TS,
    "text": str,
    "user?": USER,
    "bot_id?": BOT,
    "thread_ts?": TS,
    "latest_reply?": TS,
    "reply_users?": [USER],
    "files?": [FILE],
    "blocks?": [{"type": str}],
    "attachments?": [{"id": int}],
    "reactions?": [{"name": str, "count": int, "users": [USER]}],
}
TOPIC = {"value": str, "creator": f"({USER})?", "last_set": int}
KINDS = ("archived", "channel", "general", "group", "im", "mpim", "org_shared", "private", "shared")
CONVERSATION = (
    {"id": CHANNEL, "created": int, "creator": USER, "name": str, "name_normalized": str}
    | {"topic": TOPIC, "purpose": TOPIC}
    | {f"is_{kind}": bool for kind in KINDS},
    {"id": r"D[A-Z0-9]{8,}", "created": int, "user": USER, "priority": int}
    | {"is_im": bool, "is_org_shared": bool},
)
NAMES = ("display_name", "display_name_normalized", "real_name", "real_name_normalized")
PROFILE = dict.fromkeys(
    (*NAMES, "avatar_hash", "phone", "skype", "status_emoji", "status_text", "title"), str
) | {"fields": (type(None), [dict])}
PERSON = {"id": USER, "name": str, "is_bot": bool, "is_app_user": bool, "updated": int}
PERSON |= {"profile": PROFILE}
ITEM = {"type": "message", "channel": CHANNEL, "message": MESSAGE}
ICONS = {f"image_{size}": str for size in (36, 48, 72)}
ABOUT_ONE = ("info", "open", "create", "join", "invite", "setTopic")

SHAPES = {
    "api.test": {},
    "auth.test": {"url": str, "team": str, "team_id": TEAM, "user": str, "user_id": USER},
    "apps.connections.open": {"url": r"wss?://.+"},
    "chat.postMessage": {"channel": CHANNEL, "ts": TS, "message": MESSAGE},
    "chat.update": {"channel": CHANNEL, "ts": TS, "text": str, "message": {"text": str}},
    "chat.delete": {"channel": CHANNEL, "ts": TS},
    "chat.postEphemeral": {"message_ts": TS},
    "chat.getPermalink": {"channel": CHANNEL, "permalink": r"https?://.+"},
    "chat.scheduleMessage": {
        "channel": CHANNEL,
        "post_at": int,
        "scheduled_message_id": SCHEDULED,
        "message": {"type": str, "text": str, "user": USER, "bot_id": BOT, "team": TEAM},
    },
    "chat.scheduledMessages.list": PAGED
    | {
        "scheduled_messages": [
            {"id": SCHEDULED, "channel_id": CHANNEL, "post_at": int, "date_created": int}
        ]
    },
    "chat.deleteScheduledMessage": {},
    "conversations.list": {"channels": [CONVERSATION]},
    "conversations.history": {"messages": [MESSAGE], "has_more": bool, "pin_count": int}
    | {"channel_actions_count": int, "channel_actions_ts": (int, type(None))},
    "conversations.replies": {"messages": [MESSAGE]},
    "conversations.members": PAGED | {"members": [USER]},
    **{f"conversations.{name}": {"channel": CONVERSATION} for name in ABOUT_ONE},
    "users.list": {"members": [PERSON], "cache_ts": int},
    "users.info": {"user": PERSON},
    "users.lookupByEmail": {"user": PERSON},
    "bots.info": {
        "bot": {"id": BOT, "app_id": r"A[A-Z0-9]+", "name": str, "icons": ICONS}
        | {"deleted": bool, "updated": int}
    },
    **{f"{kind}.{verb}": {} for kind in ("reactions", "pins") for verb in ("add", "remove")},
    "reactions.get": ITEM,
    "reactions.list": {"items": [ITEM]},
    "pins.list": {"items": [ITEM]},
    "files.getUploadURLExternal": {"upload_url": r"https?://.+", "file_id": FILE["id"]},
    "files.completeUploadExternal": {"files": [FILE]},
}


def check_shape(method, reply):
    assert fits(reply, SHAPES[method]), f"{method} does not have Slack's shape: {reply}"


def fits(value, shape):
    match shape:
        case str():
            return isinstance(value, str) and bool(re.fullmatch(shape, value))
        case tuple():
            return any(fits(value, one) for one in shape)
        case [item]:
            return isinstance(value, list) and all(fits(one, item) for one in value)
        case dict():
            return isinstance(value, dict) and all(
                fits(value[name.rstrip("?")], part) if name.rstrip("?") in value else "?" in name
                for name, part in shape.items()
            )
    return type(value) is shape
