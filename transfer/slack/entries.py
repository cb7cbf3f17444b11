"""One Slack conversation's day files as entries."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any

import msgspec

from chat.errors import Invalid
from chat.messages.plain import escape, literal
from chat.messages.shortcodes import to_emoji
from transfer.markup import elements
from transfer.slack import content, mrkdwn, timestamps
from transfer.slack.shapes import EXACT_VERSION, ExactMessage, File, Message
from transfer.slack.workspace import Mentions, Workspace, renamed_mentions
from transfer.sources.archive import Archive
from transfer.sources.json_stream import list_items
from transfer.sources.names import one_line
from transfer.sources.neutral import UNREADABLE, Attached, Entry, Meter, Skipped, UsernameOf

# A day's records are put in time order, this many at once.
_SORTED_AT_ONCE = 20_000

_LEFT_OUT = {
    "tombstone": "deleted in Slack",
    "message_deleted": "deleted in Slack",
    "message_changed": "earlier version of an edited message",
}
_NOT_FILES = {
    "canvas": "a canvas, which only Slack can show",
    "quip": "a canvas, which only Slack can show",
    "list": "a list, which only Slack can show",
    "external": "kept in another service, and only linked to",
    "tombstone": "deleted in Slack",
    "hidden_by_limit": "hidden by the limits of Slack's free plan",
}
_ALSO_TO_CHAT = {"thread_broadcast", "reply_broadcast"}
_NOTICE_CODES = {
    "channel_join": "imported_joined",
    "group_join": "imported_joined",
    "channel_leave": "imported_left",
    "group_leave": "imported_left",
    "pinned_item": "imported_pinned",
}
_OTHER_NOTICES = {"bot_add", "bot_remove", "bot_enable", "bot_disable", "reminder_add"} | {
    f"{place}_{change}"
    for place in ("channel", "group")
    for change in ("topic", "purpose", "name", "archive", "unarchive")
}


@dataclass
class EntryReader:
    archive: Archive
    workspace: Workspace
    day_files: list[str]
    files_by_id: dict[str, str]
    pins: set[str]
    meter: Meter

    def entries(self, username_of: UsernameOf) -> Iterator[Entry | Skipped]:
        for name in self.day_files:
            records = list_items(self.archive, name, self.meter.advance)
            read = (self._read(record, username_of) for record in records)
            while chunk := list(islice(read, _SORTED_AT_ONCE)):
                yield from (each for each in chunk if isinstance(each, Skipped))
                yield from sorted((e for e in chunk if isinstance(e, Entry)), key=attrgetter("id"))

    def _read(self, record: Any, username_of: UsernameOf) -> Entry | Skipped:
        try:
            message = msgspec.convert(record, Message, strict=False)
            if message.subtype in _LEFT_OUT:
                return Skipped(_LEFT_OUT[message.subtype])
            entry = self._entry(message, username_of)
        except (ValueError, RecursionError) as error:
            return Skipped(f"{UNREADABLE} ({error})")
        return entry if entry.text or entry.files or entry.code else Skipped("no content")

    def _entry(self, message: Message, username_of: UsernameOf) -> Entry:
        ts = timestamps.parse(message.ts)
        entry = Entry(ts, ts // 1000, self.workspace.author(message))
        if not entry.author:
            entry.author_name = message.username or self.workspace.integration_name(message)
        if message.subtype in _NOTICE_CODES or message.subtype in _OTHER_NOTICES:
            return self._notice(entry, message)
        if message.thread_ts and message.thread_ts != message.ts:
            entry.thread = timestamps.parse(message.thread_ts)
            entry.also_to_chat = message.subtype in _ALSO_TO_CHAT
        if message.edited:
            entry.edited_at = timestamps.parse(message.edited.ts or message.ts) // 1000
        entry.pinned = bool(message.pinned_to) or message.ts in self.pins
        if message.files:
            entry.files = [self._file(file) for file in message.files]
        elif message.file and message.subtype != "file_comment":
            entry.files = [self._file(message.file)]
        if message.tidechat:
            return self._as_exported(entry, message.tidechat, username_of)
        mentions = Mentions(self.workspace, username_of)
        entry.text, entry.extra = content.convert(message, mentions)
        entry.mentions, entry.mentions_channel = mentions.people, mentions.of_channel
        for reaction in message.reactions or []:
            people = entry.reactions.setdefault(to_emoji(reaction.name), [])
            people += map(self.workspace.person, reaction.users)
        return entry

    def _notice(self, entry: Entry, message: Message) -> Entry:
        name = one_line(entry.author.name if entry.author else entry.author_name)
        if code := _NOTICE_CODES.get(message.subtype or ""):
            return Entry(entry.id, entry.sent_at, None, code=code, params={"name": name})
        self.workspace.note_integration(message.text or "")
        words = mrkdwn.to_plain(message.text or "", self.workspace.name_of)
        text = literal(words if words.startswith(name) else f"{name} {words}")
        return Entry(entry.id, entry.sent_at, None, text=text, code="imported")

    def _as_exported(self, entry: Entry, exact: ExactMessage, username_of: UsernameOf) -> Entry:
        if exact.version > EXACT_VERSION:
            raise Invalid("A newer Tidechat wrote this export. Upgrade this one first.")
        person = self.workspace.person
        entry.mentions = [person(user_id) for user_id in exact.mentions]
        entry.mentions_channel = exact.mentions_channel
        entry.text = renamed_mentions(exact.text, entry.mentions, username_of)
        entry.author_name, entry.extra = exact.author_name, exact.extra
        entry.typed = exact.typed
        entry.code, entry.params = exact.code, exact.params
        entry.reply_to = timestamps.parse(exact.reply_to) if exact.reply_to else None
        entry.thread = timestamps.parse(exact.thread) if exact.thread else None
        entry.also_to_chat = exact.also_to_chat
        entry.reactions = {each.name: list(map(person, each.users)) for each in exact.reactions}
        return entry

    def _file(self, file: File) -> Attached:
        name = file.name or file.title or "file"
        # The download address carries a token for the whole export, so members see the permalink.
        placeholder = "📎 " + elements.link(file.permalink or "", escape(name))
        path = self.files_by_id.get(file.id, "")
        obstacle = _NOT_FILES.get("external" if file.is_external else file.mode or "", "")
        url = "" if obstacle else file.url_private_download or file.url_private or ""
        return Attached(name, placeholder, path, url, obstacle)
