"""Queued events as Slack's Events API words them."""

from chat.errors import NotFound
from chat.history import read, rights
from chat.history.record import Kind
from chat.messages.shortcodes import to_shortcode
from integrations.slack import ids, outgoing, timestamps
from integrations.slack.controls import Json, given
from integrations.socket_mode.queue import Due, Event


def envelope_of(bot_id: int, due: Due, site: str) -> Json | None:
    """None if what it is about has gone, or the bot may no longer see it."""
    if not rights.may_read(due.event.chat_id, bot_id):
        return None
    try:
        event = _event(due.event, timestamps.spell(due.queued_ms, int(due.id)), site)
    except NotFound:
        return None
    authorization = {"team_id": ids.TEAM, "user_id": ids.of_user(bot_id), "is_bot": True}
    payload = {
        "type": "event_callback",
        "team_id": ids.TEAM,
        "api_app_id": outgoing.bot_ids(bot_id)["app_id"],
        "event": event,
        "event_id": f"Ev{due.id}",
        "event_time": due.queued_ms // 1000,
        "authorizations": [authorization | {"enterprise_id": None, "is_enterprise_install": False}],
        "is_ext_shared_channel": False,
    }
    return event and {
        "type": "events_api",
        "envelope_id": due.id,
        "payload": payload,
        "accepts_response_payload": False,
        "retry_attempt": due.tries,
        "retry_reason": "timeout" if due.tries else "",
    }


def _event(event: Event, now_ts: str, site: str) -> Json | None:
    channel = ids.of_chat(event.chat_id)
    place = {"channel": channel.id, "channel_type": channel.type, "event_ts": now_ts}
    if event.type == "joined":
        who = {"type": "member_joined_channel", "user": ids.of_user(event.user_id)}
        kind = {"channel_type": "C" if channel.type == "channel" else "G", "team": ids.TEAM}
        return None if channel.type == "im" else place | who | kind
    entry = read.pick(event.chat_id, [event.seq]).get(event.seq)
    if entry is None or (entry.record.kind == Kind.DELETED) != (event.type == "deleted"):
        return None
    (message,) = outgoing.messages(channel, [entry], site)
    ts, author = message["ts"], message.get("user")
    # What it said before is kept nowhere.
    previous = {"type": "message", "ts": ts, "text": ""} | given(user=author)
    change = place | {"type": "message", "hidden": True, "ts": now_ts, "previous_message": previous}
    match event.type:
        case "sent":
            return message | place | {"event_ts": ts}
        case "mentioned":
            return message | {"type": "app_mention", "channel": channel.id, "event_ts": ts}
        case "edited":
            return change | {"subtype": "message_changed", "message": message}
        case "deleted":
            return change | {"subtype": "message_deleted", "deleted_ts": ts}
    return given(item_user=author) | {
        "type": "reaction_added" if event.type == "reacted" else "reaction_removed",
        "user": ids.of_user(event.user_id),
        "reaction": to_shortcode(event.emoji),
        "item": {"type": "message", "channel": channel.id, "ts": ts},
        "event_ts": now_ts,
    }
