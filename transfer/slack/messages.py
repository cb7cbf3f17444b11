"""One Slack conversation's day files as messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Any

import msgspec

from chat.errors import Invalid
from chat.messages.plain import escape, literal
from chat.messages.shortcodes import to_emoji
from integrations.markup import elements
from integrations.markup.names import one_line
from integrations.slack import content, mrkdwn
from transfer.slack import timestamps
from transfer.slack.json_types import EXACT_VERSION, ExactMessage, File, Message
from transfer.slack.workspace import Mentions, Workspace, renamed_mentions
from transfer.sources.archive import Archive
from transfer.sources.common_form import (
    UNREADABLE,
    Progress,
    Skipped,
    SourceFile,
    SourceMessage,
    UsernameOf,
)
from transfer.sources.json_stream import list_items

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
class MessageReader:
    archive: Archive
    workspace: Workspace
    day_files: list[str]
    files_by_id: dict[str, str]
    pins: set[str]
    progress: Progress

    def messages(self, username_of: UsernameOf) -> Iterator[SourceMessage | Skipped]:
        for name in self.day_files:
            records = list_items(self.archive, name, self.progress.advance)
            read = (self._read(record, username_of) for record in records)
            while chunk := list(islice(read, _SORTED_AT_ONCE)):
                yield from (each for each in chunk if isinstance(each, Skipped))
                yield from sorted(
                    (e for e in chunk if isinstance(e, SourceMessage)), key=attrgetter("id")
                )

    def _read(self, record: Any, username_of: UsernameOf) -> SourceMessage | Skipped:
        try:
            message = msgspec.convert(record, Message, strict=False)
            if message.subtype in _LEFT_OUT:
                return Skipped(_LEFT_OUT[message.subtype])
            result = self._source_message(message, username_of)
        except (ValueError, RecursionError) as error:
            return Skipped(f"{UNREADABLE} ({error})")
        return result if result.text or result.files or result.code else Skipped("no content")

    def _source_message(self, message: Message, username_of: UsernameOf) -> SourceMessage:
        ts = timestamps.parse(message.ts)
        result = SourceMessage(ts, ts // 1000, self.workspace.author(message))
        if not result.author:
            result.author_name = message.username or self.workspace.integration_name(message)
        if message.subtype in _NOTICE_CODES or message.subtype in _OTHER_NOTICES:
            return self._notice(result, message)
        if message.thread_ts and message.thread_ts != message.ts:
            result.thread = timestamps.parse(message.thread_ts)
            result.also_to_chat = message.subtype in _ALSO_TO_CHAT
        if message.edited:
            result.edited_at = timestamps.parse(message.edited.ts or message.ts) // 1000
        result.pinned = bool(message.pinned_to) or message.ts in self.pins
        if message.files:
            result.files = [self._file(file) for file in message.files]
        elif message.file and message.subtype != "file_comment":
            result.files = [self._file(message.file)]
        if message.tidechat:
            return self._as_exported(result, message.tidechat, username_of)
        mentions = Mentions(self.workspace, username_of)
        result.text, result.extra = content.convert(message, mentions)
        result.mentions, result.mentions_channel = mentions.people, mentions.of_channel
        for reaction in message.reactions or []:
            people = result.reactions.setdefault(to_emoji(reaction.name), [])
            people += map(self.workspace.person, reaction.users)
        return result

    def _notice(self, result: SourceMessage, message: Message) -> SourceMessage:
        name = one_line(result.author.name if result.author else result.author_name)
        if code := _NOTICE_CODES.get(message.subtype or ""):
            return SourceMessage(result.id, result.sent_at, None, code=code, params={"name": name})
        self.workspace.note_integration(message.text or "")
        words = mrkdwn.to_plain(message.text or "", self.workspace.name_of)
        text = literal(words if words.startswith(name) else f"{name} {words}")
        return SourceMessage(result.id, result.sent_at, None, text=text, code="imported")

    def _as_exported(
        self, result: SourceMessage, exact: ExactMessage, username_of: UsernameOf
    ) -> SourceMessage:
        if exact.version > EXACT_VERSION:
            raise Invalid("A newer Tidechat wrote this export. Upgrade this one first.")
        person = self.workspace.person
        result.mentions = [person(user_id) for user_id in exact.mentions]
        result.mentions_channel = exact.mentions_channel
        result.text = renamed_mentions(exact.text, result.mentions, username_of)
        result.author_name, result.extra = exact.author_name, exact.extra
        result.typed = exact.typed
        result.code, result.params = exact.code, exact.params
        result.reply_to = timestamps.parse(exact.reply_to) if exact.reply_to else None
        result.thread = timestamps.parse(exact.thread) if exact.thread else None
        result.also_to_chat = exact.also_to_chat
        result.reactions = {each.name: list(map(person, each.users)) for each in exact.reactions}
        return result

    def _file(self, file: File) -> SourceFile:
        name = file.name or file.title or "file"
        # The download address carries a token for the whole export, so members see the permalink.
        placeholder = "📎 " + elements.link(file.permalink or "", escape(name))
        path = self.files_by_id.get(file.id, "")
        obstacle = _NOT_FILES.get("external" if file.is_external else file.mode or "", "")
        url = "" if obstacle else file.url_private_download or file.url_private or ""
        return SourceFile(name, placeholder, path, url, obstacle)
