"""The people and conversations that an export lists, each once, and what it leaves out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from chat.errors import Invalid
from transfer.slack.json_types import LISTS, Channel, User
from transfer.slack.layout import Layout
from transfer.sources.archive import Archive
from transfer.sources.common_form import Skipped
from transfer.sources.json_stream import list_items

Shape = TypeVar("Shape", User, Channel)

_ONLY_LINKED = {
    "canvases.json": "canvases",
    "lists.json": "lists",
    "huddle_transcripts.json": "huddle transcripts",
}


@dataclass
class ListedChannel:
    channel: Channel
    list_name: str
    section: str
    title: str
    day_files: list[str] = field(default_factory=list)


def users(archive: Archive, layout: Layout) -> list[User]:
    files = ["org_users.json", *(f"{section}users.json" for section in layout.sections)]
    by_id: dict[str, User] = {}
    for name in files:
        for user in _read(archive, layout.root + name, User):
            by_id.setdefault(user.id, user)
    return list(by_id.values())


def channels(archive: Archive, layout: Layout) -> list[ListedChannel]:
    """A Grid lists a shared channel in each of its workspaces, and may keep it at the top."""
    by_id: dict[str, ListedChannel] = {}
    for section in layout.sections:
        for list_name in LISTS:
            for channel in _read(archive, layout.root + section + list_name, Channel):
                title = channel.name or channel.id
                listed = by_id.setdefault(
                    channel.id, ListedChannel(channel, list_name, section, title)
                )
                listed.day_files += layout.take_day_files(section, title, channel.id)
                if listed.channel is not channel:
                    members = [*(listed.channel.members or []), *(channel.members or [])]
                    listed.channel.members = members
                    listed.channel.is_private |= channel.is_private or list_name != "channels.json"
    titles = Counter(listed.title for listed in by_id.values())
    for listed in by_id.values():
        if titles[listed.title] == 1:
            listed.day_files += layout.take_day_files("", listed.title, listed.channel.id)
        elif listed.section:
            listed.title += f" ({listed.section.split('/')[1]})"
        listed.day_files.sort(key=lambda name: name.rpartition("/")[2])
    return list(by_id.values())


def left_out(archive: Archive, layout: Layout) -> Iterator[Skipped]:
    """To be asked once the chats have taken their day files."""
    for (section, folder), day_files in sorted(layout.day_files.items()):
        reason = f"in the folder {section}{folder}, which no list of chats names"
        if folder.startswith(("FC:", "FC_")):  # Windows unpacks a colon as "_".
            reason = "comments on canvases and lists, which belong to no chat"
        yield Skipped(reason, _count(archive, day_files))
    for name, what in _ONLY_LINKED.items():
        files = [layout.root + section + name for section in layout.sections]
        yield Skipped(f"{what}, of which the export holds only links", _count(archive, files))


def _count(archive: Archive, names: list[str]) -> int:
    present = (name for name in names if archive.size(name))
    return sum(1 for name in present for _ in list_items(archive, name))


def _read(archive: Archive, name: str, shape: type[Shape]) -> list[Shape]:
    if archive.size(name) is None:
        return []
    try:
        return [msgspec.convert(item, shape, strict=False) for item in list_items(archive, name)]
    except msgspec.ValidationError as error:
        raise Invalid(f"{name} is not as Slack writes it: {error}.") from error
