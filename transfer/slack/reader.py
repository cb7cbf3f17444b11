"""Reads a Slack workspace export."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chat.errors import Invalid
from integrations.slack import mrkdwn
from transfer.slack import listings
from transfer.slack.json_types import LISTS
from transfer.slack.layout import Layout
from transfer.slack.listings import ListedChannel
from transfer.slack.messages import MessageReader
from transfer.slack.workspace import Workspace
from transfer.sources.archive import Archive, open_archive
from transfer.sources.common_form import Conversation, Export, Progress

_ONE_SITE = (
    "The export has workspaces ({teams}), and Tidechat has none: everybody here can read the "
    "public channels of all of them."
)
_PUBLIC_ONLY = (
    "The export has no private channels and no direct chats: Slack leaves them out of a "
    "standard export."
)


@contextmanager
def open_export(path: Path, progress: Progress) -> Iterator[Export]:
    if path.is_file() and path.suffix.lower() in {".json", ".html"}:
        raise Invalid(
            f"{path.name} is a single {path.suffix[1:].upper()} file. Give the Slack export's zip "
            "or folder; for Telegram's result.json, use import_telegram."
        )
    with open_archive(path) as archive:
        yield _read(archive, Layout(archive, path), progress)


def _read(archive: Archive, layout: Layout, progress: Progress) -> Export:
    channels = listings.channels(archive, layout)
    names = {each.channel.id: each.channel.name for each in channels if each.channel.name}
    workspace = Workspace(listings.users(archive, layout), names)
    export = Export("slack", archive, workspace.listed, [])
    for listed in channels:
        channel = listed.channel
        if not listed.day_files and LISTS[listed.list_name] != "channel" and not channel.tidechat:
            continue  # Slack lists every direct chat that was ever opened
        pins = {pin.id for pin in channel.pins or []}
        reader = MessageReader(archive, workspace, listed.day_files, layout.uploads, pins, progress)
        export.conversations.append(_conversation(listed, reader))
    progress.expect(sum(archive.size(name) or 0 for each in channels for name in each.day_files))
    export.skipped += listings.left_out(archive, layout)
    if not workspace.listed:
        export.notes.append("The export has no users.json, so people are named by their Slack ids.")
    if all(each.list_name == "channels.json" and not each.channel.is_private for each in channels):
        export.notes.append(_PUBLIC_ONLY)
    if teams := ", ".join(section.split("/")[1] for section in layout.sections[1:]):
        export.notes.append(_ONE_SITE.format(teams=teams))
    return export


def _conversation(listed: ListedChannel, reader: MessageReader) -> Conversation:
    channel, list_name = listed.channel, listed.list_name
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
        title=listed.title,
        members=members,
        messages=reader.messages,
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
