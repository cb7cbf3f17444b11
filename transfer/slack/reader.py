"""Reads a Slack workspace export."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from chat.errors import Invalid
from transfer.slack import mrkdwn
from transfer.slack.entries import EntryReader
from transfer.slack.shapes import LISTS, UPLOADS, Channel, User
from transfer.slack.workspace import Workspace
from transfer.sources.archive import Archive, open_archive, shallowest
from transfer.sources.json_stream import list_items
from transfer.sources.neutral import Conversation, Export, Meter, Skipped

Listed = TypeVar("Listed", User, Channel)

_DAY_FILE = re.compile(r"([^/]+)/\d{4}-\d\d-\d\d\.json")
_UPLOAD = re.compile(rf"{UPLOADS}/([^/]+)/[^/]+")
_PUBLIC_ONLY = (
    "The export has no private channels and no direct chats: Slack leaves them out of a "
    "standard export."
)


@contextmanager
def open_export(path: Path, meter: Meter) -> Iterator[Export]:
    if path.is_file() and path.suffix.lower() in {".json", ".html"}:
        raise Invalid(
            f"{path.name} is a single {path.suffix[1:].upper()} file. Give the Slack export's zip "
            "or folder; for Telegram's result.json, use import_telegram."
        )
    with open_archive(path) as archive:
        yield _read(archive, _find_root(archive, path), meter)


def _find_root(archive: Archive, path: Path) -> str:
    roots = {found.removesuffix(name) for name in LISTS for found in shallowest(archive, name)}
    if len(roots) == 1:
        return roots.pop()
    if roots:
        raise Invalid(f"{path} holds several exports ({', '.join(sorted(roots))}). Give one.")
    if shallowest(archive, "result.json"):
        raise Invalid("This is a Telegram export. Use import_telegram.")
    if shallowest(archive, "messages.html"):
        raise Invalid("This is Telegram's HTML export. Export as JSON and use import_telegram.")
    inner = next((name for name in archive.names if name.endswith(".zip")), None)
    hint = f" It holds another archive, {inner}: try that one." if inner else ""
    raise Invalid(f"{path} is not a Slack export: it has no channels.json.{hint}")


def _read(archive: Archive, root: str, meter: Meter) -> Export:
    channels = [(name, each) for name in LISTS for each in _list(archive, root + name, Channel)]
    names = {channel.id: channel.name for _, channel in channels if channel.name}
    workspace = Workspace(_list(archive, root + "users.json", User), names)
    export = Export("slack", archive, workspace.listed, [])
    days, uploads = _index(archive, root)
    size = 0
    for list_name, channel in channels:
        folder = unicodedata.normalize("NFC", channel.name or channel.id).strip()
        day_files = sorted(days.pop(folder, []) or days.pop(channel.id, []))
        if not day_files and LISTS[list_name] != "channel" and not channel.tidechat:
            continue  # Slack lists every direct chat that was ever opened
        size += sum(archive.size(name) or 0 for name in day_files)
        pins = {pin.id for pin in channel.pins or []}
        reader = EntryReader(archive, workspace, day_files, uploads, pins, meter)
        export.conversations.append(_conversation(list_name, channel, reader))
    meter.expect(size)
    for folder, day_files in sorted(days.items()):
        count = sum(1 for name in day_files for _ in list_items(archive, name))
        export.skipped.append(
            Skipped(f"in the folder {folder}, which no list of chats names", count)
        )
    if not workspace.listed:
        export.notes.append("The export has no users.json, so people are named by their Slack ids.")
    if all(name == "channels.json" and not channel.is_private for name, channel in channels):
        export.notes.append(_PUBLIC_ONLY)
    return export


def _list(archive: Archive, name: str, shape: type[Listed]) -> list[Listed]:
    if archive.size(name) is None:
        return []
    try:
        return [msgspec.convert(item, shape, strict=False) for item in list_items(archive, name)]
    except msgspec.ValidationError as error:
        raise Invalid(f"{name} is not as Slack writes it: {error}.") from error


def _index(archive: Archive, root: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Day files by their folder, and the files that came along by their id."""
    days, uploads = defaultdict(list), {}
    for name in (name for name in archive.names if name.startswith(root)):
        if upload := _UPLOAD.fullmatch(name, len(root)):
            uploads[upload[1]] = name
        elif day := _DAY_FILE.fullmatch(name, len(root)):
            days[day[1]].append(name)
    return days, uploads


def _conversation(list_name: str, channel: Channel, reader: EntryReader) -> Conversation:
    workspace = reader.workspace
    members = [workspace.person(user_id) for user_id in dict.fromkeys(channel.members or [])]
    kind = LISTS[list_name]
    if kind == "direct":
        kind = {1: "saved", 2: "direct"}.get(len(members), "group")
    about = next(
        (each.value for each in (channel.topic, channel.purpose) if each and each.value), ""
    )
    conversation = Conversation(
        key=channel.id,
        kind=kind,
        title=channel.name or channel.id,
        members=members,
        entries=reader.entries,
        roles={channel.creator or "": "owner"},
        topic=mrkdwn.to_plain(about, workspace.name_of),
        private=channel.is_private or list_name != "channels.json",
        archived=channel.is_archived,
    )
    if kind != "channel":
        conversation.title = ", ".join(person.name for person in members)
        conversation.topic = ""
    if exact := channel.tidechat:
        conversation.title, conversation.topic = exact.title, exact.topic
        conversation.roles = exact.roles
    return conversation
