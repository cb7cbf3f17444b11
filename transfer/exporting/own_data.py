"""Everything that the site holds of one person, as a zip."""

from collections.abc import Iterator

import msgspec
from django.db.models import F
from django.forms import model_to_dict

from attention import own_data as attention
from chat.accounts import audit_trail, logins
from chat.files.store import path_of
from chat.history import read, threads
from chat.history.record import Body, Kind
from chat.identity import people
from chat.identity.actor import Actor
from chat.models import Chat, Invitation, SavedItem, SsoIdentity, User, UserSettings
from chat.rooms import listing
from chat.sidebar.listing import sidebar_of
from chat.storage.clock import iso
from delayed.models import ArchivedMessage
from delayed.store import reading as scheduled
from integrations.interactions import commands
from integrations.models import Webhook
from retention.models import Override
from transfer.exporting.names import file_name
from transfer.exporting.zips import Member, attachment_name, stored_files
from vk_pipeline.desk.models import Conversation

VERSION = 1
PROFILE = (
    "id",
    "username",
    "display_name",
    "email",
    "is_staff",
    "is_guest",
    "guest_until",
    "date_joined",
    "last_login",
)


def own_data(actor: Actor) -> Iterator[Member]:
    user = User.objects.get(pk=actor.id)
    files: dict[str, str] = {}
    if user.avatar.name:
        files[f"avatar/{file_name(user.avatar.name.rpartition('/')[2])}"] = user.avatar.name
    yield "account.json", [msgspec.json.format(msgspec.json.encode(_account(actor, user, files)))]
    yield "history.json", _as_json_list(_history(user.pk, files))
    yield from stored_files(files)


def _account(actor: Actor, user: User, files: dict[str, str]) -> dict[str, object]:
    deliveries = ArchivedMessage.objects.filter(author_id=user.pk).order_by("finished_at")
    invitations = Invitation.objects.filter(created_by=user)
    assigned = Conversation.objects.filter(assignee__user=user).order_by("pk")
    saved = SavedItem.objects.filter(member__user=user).order_by("pk")
    return {
        "version": VERSION,
        "profile": model_to_dict(user, PROFILE) | {"email_verified": user.email_verified},
        "settings": model_to_dict(UserSettings.of(user.pk), exclude=["user"]),
        "chats": _chats(actor, user),
        "saved_for_later": list(saved.values("seq", chat_id=F("member__chat"))),
        "vk_conversations": list(assigned.values("thread", chat_id=F("assignee__chat"))),
        "notifications": attention.of(user.pk),
        "sidebar": sidebar_of(user.pk)["sections"],
        "blocked": [person["username"] for person in people.blocked_by(actor)],
        "groups": list(user.mention_groups.values_list("name", flat=True)),
        "logins": logins.of_user(user.pk, None),
        "single_sign_on": SsoIdentity.objects.filter(user=user).values("issuer", "subject").first(),
        "second_factors": list(user.factors.values("kind", "name", "created_at", "used_at")),
        "recovery_codes_left": user.recovery_codes.count(),
        "past_logins": list(audit_trail.own_logins(user).values("at", "address")),
        "tokens": list(user.tokens.values("name", "created_at", "expires_at", "read_only")),
        "bots": list(user.bots.values_list("username", flat=True)),
        "bot_commands": list(commands.owned(actor).values("bot__username", "name", "description")),
        "invitations": list(invitations.values("email", "reusable", "expires_at")),
        "imported_as": list(user.imported_as.values("source", "key")),
        "webhooks": list(
            Webhook.objects.filter(creator=user).values("chat_id", "name", "created_at")
        ),
        "scheduled": [
            {
                "chat_id": entry.chat_id,
                "send_at": iso(entry.due_ms),
                "repeat": entry.series.rule if entry.series else None,
                "status": entry.status,
                "when": entry.awaits.when if entry.awaits else None,
                "unless_reply": entry.unless is not None,
                **_content(entry.body, files),
            }
            for entry in scheduled.of_author(user.pk)
        ],
        "deliveries": list(deliveries.values("chat_id", "seq", "due_at", "finished_at", "outcome")),
    }


def _chats(actor: Actor, user: User) -> list[dict[str, object]]:
    joined = dict(user.memberships.values_list("chat_id", "joined_at"))
    overrides = {
        one.member.chat_id: {"type": one.type, "value": one.value}
        for one in Override.objects.filter(member__user=user).select_related("member")
    }
    return [
        {name: chat.get(name) for name in ("id", "kind", "title", "role", "muted", "read_seq")}
        | {"joined_at": joined.get(chat["id"]), "history_override": overrides.get(chat["id"])}
        | {"follows_thread": dict(threads.choices(chat["id"], user.pk))}
        for chat in listing.chats_of(actor)
    ]


def _as_json_list(lines: Iterator[dict[str, object]]) -> Iterator[bytes]:
    yield b"["
    for number, line in enumerate(lines):
        yield (b",\n" if number else b"\n") + msgspec.json.encode(line)
    yield b"\n]\n"


def _history(user_id: int, files: dict[str, str]) -> Iterator[dict[str, object]]:
    """Also from chats that they have left, so it holds nobody else's words."""
    for chat_id in Chat.objects.order_by("pk").values_list("pk", flat=True):
        for seq, record, _replies in read.scan(chat_id):
            body, place = record.body, {"chat_id": chat_id, "seq": seq}
            if record.author_id == user_id and record.kind == Kind.TEXT:
                yield {
                    "type": "message",
                    **place,
                    "sent_at": iso(record.sent_at),
                    "edited_at": iso(body.edited_at) if body.edited_at else None,
                    **_content(body, files),
                }
            if body.kept_by == user_id:
                yield {"type": "kept", **place}
            for emoji, user_ids in body.reactions.items():
                if user_id in user_ids:
                    yield {"type": "reaction", **place, "emoji": emoji}


def _content(body: Body, files: dict[str, str]) -> dict[str, object]:
    """Also notes in `files` where each of the body's files is stored."""
    own = {attachment_name(file.id, file.name): path_of(file.id) for file in body.files}
    files.update(own)
    return {
        "text": body.text,
        "format": body.format,
        "reply_to": body.reply_to,
        "thread": body.thread,
        "forwards": body.forward,
        "files": list(own),
    }
