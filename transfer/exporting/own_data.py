"""Everything that the site holds of one person, as a zip."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.core.files.storage import default_storage
from django.forms import model_to_dict

from chat.files.store import path_of
from chat.history import read
from chat.history.record import Body, Kind
from chat.identity.actor import Actor
from chat.models import Chat, User, UserSettings
from chat.rooms import listing
from chat.storage.clock import iso
from delayed.store import reading as scheduled
from transfer.exporting.names import file_name
from transfer.models import Webhook

VERSION = 1


def write_own_data(actor: Actor, target: IO[bytes]) -> None:
    user = User.objects.get(pk=actor.id)
    files: dict[str, str] = {}
    if user.avatar.name:
        files[f"avatar/{file_name(user.avatar.name.rpartition('/')[2])}"] = user.avatar.name
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        account = msgspec.json.encode(_account(actor, user, files))
        archive.writestr("account.json", msgspec.json.format(account))
        with archive.open("history.json", "w", force_zip64=True) as history:
            history.write(b"[")
            for number, line in enumerate(_history(user.pk, files)):
                history.write((b",\n" if number else b"\n") + msgspec.json.encode(line))
            history.write(b"\n]\n")
        for name, stored in files.items():
            with (
                suppress(FileNotFoundError),  # pruned meanwhile
                default_storage.open(stored) as source,
                archive.open(name, "w", force_zip64=True) as copy,
            ):
                shutil.copyfileobj(source, copy)


def _account(actor: Actor, user: User, files: dict[str, str]) -> dict[str, object]:
    about = ("id", "username", "display_name", "email", "date_joined", "last_login")
    return {
        "version": VERSION,
        "profile": model_to_dict(user, about),
        "settings": model_to_dict(UserSettings.of(user.pk), exclude=["user"]),
        "chats": [
            {name: chat.get(name) for name in ("id", "kind", "title", "role", "muted")}
            for chat in listing.chats_of(actor)
        ],
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "tokens": list(user.tokens.values("name", "created_at")),
        "bots": list(user.bots.values_list("username", flat=True)),
        "webhooks": list(
            Webhook.objects.filter(creator=user).values("chat_id", "name", "created_at")
        ),
        "scheduled": [
            {
                "chat_id": entry.chat_id,
                "send_at": iso(entry.due_ms),
                "repeat": entry.series.rule if entry.series else None,
                "status": entry.status,
                **_content(entry.body, files),
            }
            for entry in scheduled.of_author(user.pk)
        ],
    }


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
            for emoji, user_ids in body.reactions.items():
                if user_id in user_ids:
                    yield {"type": "reaction", **place, "emoji": emoji}


def _content(body: Body, files: dict[str, str]) -> dict[str, object]:
    """Also notes in `files` where each of the body's files is stored."""
    own = {f"files/{file.id}/{file_name(file.name)}": path_of(file.id) for file in body.files}
    files.update(own)
    return {"text": body.text, "reply_to": body.reply_to, "files": list(own)}
