"""Chats and people as Slack's conversation and user objects."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count, Max, Q
from django.templatetags.static import static

from chat.identity.actor import Actor
from chat.identity.people import person_of
from chat.identity.reach import ShownStatus, reach_of
from chat.messages.shortcodes import to_shortcode
from chat.models import Chat, ChatMember, User
from integrations.slack import ids, outgoing
from integrations.slack.controls import Json
from integrations.slack.ids import Channel

PICTURE_SIZES = (24, 32, 48, 72, 192, 512)


def conversations_of(actor: Actor, chats: list[Chat]) -> list[Json]:
    members = ChatMember.objects.filter(chat__in=chats).values("chat")
    rows = members.annotate(
        size=Count("pk"),
        joined=Count("pk", filter=Q(user=actor.id)),
        owner=Max("user", filter=Q(role=ChatMember.Role.OWNER)),
        other=Max("user", filter=~Q(user=actor.id)),
    )
    facts: dict[int, Json] = {row["chat"]: dict(row) for row in rows}
    ids.of_users(row[name] or 0 for row in facts.values() for name in ("owner", "other"))
    return [
        _conversation(actor, chat, channel, facts.get(chat.pk, {}))
        for chat, channel in zip(chats, ids.of_chats(chats), strict=True)
    ]


def users_of(actor: Actor, users: list[User], site: str) -> list[Json]:
    slack_ids = ids.of_users(user.pk for user in users)
    return [_user(actor, user, slack_ids[user.pk], site) for user in users]


def picture_of(user: User, site: str) -> str:
    return site + (person_of(user)["avatar"] or static("icons/app-192.png"))


def _conversation(actor: Actor, chat: Chat, channel: Channel, facts: Json) -> Json:
    common = {
        "id": channel.id,
        "created": int(chat.created_at.timestamp()),
        "is_archived": chat.archived,
        "is_im": channel.type == "im",
        "is_org_shared": False,
    }
    if channel.type == "im":
        return common | {"user": ids.of_user(facts.get("other") or actor.id), "priority": 0}
    return common | {
        "name": channel.name,
        "name_normalized": channel.name,
        "creator": ids.of_user(facts.get("owner") or 0),
        "is_channel": chat.kind == Chat.Kind.CHANNEL,
        "is_group": False,
        "is_mpim": channel.type == "mpim",
        "is_private": not chat.is_public,
        "is_general": chat.is_default,
        "is_shared": False,
        "is_member": bool(facts.get("joined")),
        "num_members": facts.get("size", 0),
        "topic": {"value": chat.topic, "creator": "", "last_set": 0},
        "purpose": {"value": "", "creator": "", "last_set": 0},
    }


def _user(actor: Actor, user: User, slack_id: str, site: str) -> Json:
    zone = user.settings.zone if hasattr(user, "settings") else ZoneInfo("UTC")
    now = datetime.now(zone)
    names = ("real_name", "real_name_normalized", "display_name", "display_name_normalized")
    first_name, _space, last_name = user.name.partition(" ")
    profile: Json = {
        **dict.fromkeys(names, user.name),
        **dict.fromkeys(("title", "phone", "skype"), ""),
        **_status(reach_of(user.settings)["status"] if hasattr(user, "settings") else None),
        "first_name": first_name,
        "last_name": last_name,
        **{f"image_{size}": picture_of(user, site) for size in PICTURE_SIZES},
        "avatar_hash": "",
        "fields": None,
        "team": ids.TEAM,
    }
    # Our own API shows an address to nobody else either.
    if user.email and (actor.is_staff or actor.id == user.pk):
        profile["email"] = user.email
    if user.is_bot:
        bot = outgoing.bot_ids(user.pk)
        profile |= {"bot_id": bot["bot_id"], "api_app_id": bot["app_id"]}
    return {
        "id": slack_id,
        "team_id": ids.TEAM,
        "name": user.username,
        "real_name": user.name,
        "deleted": not user.is_active,
        "tz": zone.key,
        "tz_label": now.tzname(),
        "tz_offset": int((now.utcoffset() or timedelta()).total_seconds()),
        "is_admin": user.is_staff,
        "is_restricted": user.is_guest,
        "is_ultra_restricted": False,
        "is_bot": user.is_bot,
        "is_app_user": False,
        "updated": int(user.date_joined.timestamp()),
        "profile": profile,
    }


def _status(status: ShownStatus | None) -> Json:
    emoji, until = (status["emoji"], status["until"]) if status else ("", None)
    return {
        "status_text": status["text"] if status else "",
        "status_emoji": emoji and f":{to_shortcode(emoji)}:",
        "status_expiration": int(datetime.fromisoformat(until).timestamp()) if until else 0,
    }
