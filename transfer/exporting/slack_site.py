"""The whole site as a folder in the layout of Slack's export."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import msgspec
from django.core.files.storage import default_storage
from django.utils.text import slugify

from chat.files.store import path_of
from chat.history.record import Attachment
from chat.models import Chat, ChatMember, User
from chat.storage.clock import from_ms
from transfer.exporting.names import file_name
from transfer.exporting.slack_messages import Json, SlackUser, file_id, slack_messages
from transfer.slack.json_types import EXACT_VERSION, LISTS, UPLOADS, ExactChannel


def write_site(root: Path, track: Callable[[list[Chat]], Iterable[Chat]]) -> Counter[str]:
    """Returns how many users, chats, messages and files it wrote, and how many files were lost."""
    accounts = list(User.objects.select_related("settings").order_by("pk"))
    users = {u.pk: SlackUser(_slack_id("U", u.pk, u.date_joined), u.username) for u in accounts}
    _write(root / "users.json", [_user(account, users[account.pk].id) for account in accounts])
    chats = list(Chat.objects.order_by("pk").prefetch_related("members"))
    totals = Counter(users=len(users), chats=len(chats), messages=0, files=0, files_missing=0)
    lists: dict[str, list[Json]] = {name: [] for name in LISTS}
    folders = {UPLOADS}
    for chat in track(chats):
        list_name, listed = _conversation(chat, users, folders)
        lists[list_name].append(listed)
        _write_history(root, chat, listed, users, totals)
    for name, conversations in lists.items():
        _write(root / name, conversations)
    return totals


def _slack_id(letter: str, pk: int, created: datetime) -> str:
    """The same in every export of this site, and different from any other site's."""
    return letter + sha256(f"{pk} {created.isoformat()}".encode()).hexdigest()[:12].upper()


def _user(user: User, slack_id: str) -> Json:
    return {
        "id": slack_id,
        "name": user.username,
        "real_name": user.name,
        "profile": {"real_name": user.name, "display_name": user.username, "email": user.email}
        | ({"guest_expiration_ts": int(user.guest_until.timestamp())} if user.guest_until else {}),
        "tz": (user.settings.time_zone if hasattr(user, "settings") else "") or None,
        "deleted": not user.is_active,
        "is_bot": user.is_bot,
        "is_admin": user.is_staff,
        "is_restricted": user.is_guest,
    }


def _conversation(
    chat: Chat, users: Mapping[int, SlackUser], folders: set[str]
) -> tuple[str, Json]:
    roles = {users[m.user_id].id: m.role for m in chat.members.all() if m.user_id in users}
    listed: Json = {
        "id": _slack_id("D" if chat.has_fixed_members else "C", chat.pk, chat.created_at),
        "created": int(chat.created_at.timestamp()),
        "members": list(roles),
        "tidechat": ExactChannel(EXACT_VERSION, chat.title, chat.topic, roles),
    }
    if chat.has_fixed_members:
        # It stays a chat of two even if one of the accounts has been erased.
        pair = [int(pk) for pk in chat.pair.split(":")] if chat.pair else []
        members = [users[pk].id for pk in pair if pk in users]
        return "dms.json", listed | {"members": members or list(roles)}
    name = slugify(chat.title, allow_unicode=True)[:50] or f"{chat.kind}-{chat.pk}"
    while name in folders:
        name += f"-{chat.pk}"
    folders.add(name)
    listed |= {
        "name": name,
        "creator": next((id_ for id_, role in roles.items() if role == ChatMember.Role.OWNER), ""),
        "is_archived": chat.archived,
        "is_general": chat.is_default,
        "topic": {"value": chat.topic},
        "purpose": {"value": ""},
    }
    if chat.kind == Chat.Kind.GROUP:
        return "mpims.json", listed
    return ("groups.json" if chat.private else "channels.json"), listed


def _write_history(
    root: Path, chat: Chat, listed: Json, users: Mapping[int, SlackUser], totals: Counter[str]
) -> None:
    folder = root / (listed.get("name") or listed["id"])
    folder.mkdir()
    messages = slack_messages(chat.pk, listed["id"], users)
    # A late import goes back to an earlier day, so a day's file is closed only at the end.
    for day, run in groupby(messages, lambda pair: from_ms(pair[0].sent_at).date()):
        with (folder / f"{day}.json").open("ab") as day_file:
            for record, message in run:
                day_file.write(
                    (b",\n" if day_file.tell() else b"[\n") + msgspec.json.encode(message)
                )
                totals["messages"] += 1
                totals.update(_copy(attachment, root) for attachment in record.body.files)
    for path in folder.iterdir():
        with path.open("ab") as day_file:
            day_file.write(b"\n]\n")


def _copy(attachment: Attachment, root: Path) -> str:
    target = root / UPLOADS / file_id(attachment) / file_name(attachment.name)
    try:
        with default_storage.open(path_of(attachment.id)) as source:
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
    except FileNotFoundError:
        return "files_missing"
    return "files"


def _write(path: Path, items: list[Json]) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(items)))
