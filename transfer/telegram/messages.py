"""One Telegram chat's records as messages."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any

import msgspec

from chat.messages.plain import escape
from chat.storage.clock import to_ms
from integrations.markup import elements, spans
from integrations.markup.names import one_line
from transfer.sources.common_form import (
    LATEST_MS,
    UNREADABLE,
    Person,
    Skipped,
    SourceMessage,
    UsernameOf,
)
from transfer.telegram import entities, media, service
from transfer.telegram.account import Account
from transfer.telegram.first_pass import ChatOutline, person_key
from transfer.telegram.json_types import Entity, Message, Text


@dataclass
class MessageReader:
    account: Account
    chat: ChatOutline
    records: Callable[[], Iterator[Any]]
    root: str
    zone: tzinfo
    notes: list[str]
    _topics: dict[int, int] = field(default_factory=dict)
    """In a forum: the id of the record that began each message's topic."""

    def messages(self, username_of: UsernameOf) -> Iterator[SourceMessage | Skipped]:
        for record in self.records():
            try:
                yield from self._read(msgspec.convert(record, Message, strict=False), username_of)
            except ValueError as error:
                yield Skipped(f"{UNREADABLE} ({error})")

    def _read(self, message: Message, username_of: UsernameOf) -> Iterator[SourceMessage | Skipped]:
        if message.type == "unsupported":
            yield Skipped("of a kind that Telegram Desktop could not export")
            return
        sent_at = self._time(message.date_unixtime, message.date)
        if not sent_at:
            raise ValueError("it has no `date`")
        if message.action == "topic_created":
            self._topics[message.id] = message.id
            message = _as_first_message(message)
        if message.type == "service":
            yield service.notice(message, sent_at)
            return
        result = SourceMessage(message.id, sent_at, None)
        self._place(result, message)
        self._add_content(result, message, username_of)
        has_content = bool(result.text or result.files)
        if (left_out := media.left_out(message)) or not has_content:
            yield Skipped(left_out or "no content", is_record=not has_content)
        if not has_content:
            return
        key = person_key(message.from_id, message.sender)
        if self.chat.is_person(key):
            result.author = self.account.person(key, message.sender)
        else:
            result.author_name = message.sender or self.chat.title
        result.edited_at = self._time(message.edited_unixtime, message.edited)
        result.pinned = str(message.id) in self.chat.pins
        if message.reactions:
            yield from self._add_reactions(result, message)
        yield result

    def _place(self, result: SourceMessage, message: Message) -> None:
        """A topic becomes a thread. Its messages answer its first record, or one another."""
        answered = message.reply_to_message_id
        if answered is None or message.reply_to_peer_id is not None:
            return
        result.thread = self._topics.get(answered)
        result.reply_to = None if answered == result.thread else answered
        if result.thread is not None:
            self._topics[message.id] = result.thread

    def _add_content(
        self, result: SourceMessage, message: Message, username_of: UsernameOf
    ) -> None:
        mentioned: list[Person] = []

        def mention(entity: Entity) -> str:
            person = self.account.mentioned(entity)
            if not person:
                return escape(entity.text)
            mentioned.append(person)
            return "@" + username_of(person)

        text = message.text or msgspec.convert(message.text_entities or "", Text)
        result.text = entities.to_markdown(text, mention).strip()
        if in_words := media.in_words(message, mention):
            result.text = elements.paragraphs([in_words, result.text])
        result.mentions = mentioned
        result.files = media.files(message, self.root)
        if message.forwarded_from:
            origin = spans.Span(escape(message.forwarded_from), spans.ITALIC)
            result.text = elements.paragraphs(["↪ " + spans.join([origin]), result.text])

    def _add_reactions(self, result: SourceMessage, message: Message) -> Iterator[Skipped]:
        """Telegram counts reactions, but names only the latest few of those who gave them."""
        for reaction in message.reactions or []:
            keys = {person_key(each.from_id, each.name): each.name for each in reaction.recent}
            people: list[Person] = [
                self.account.person(key, name)
                for key, name in keys.items()
                if reaction.emoji and self.chat.is_person(key)
            ]
            if people:
                result.reactions[reaction.emoji] = people
            if reaction.count > len(people):
                reason = "reactions with a custom emoji, or whose sender the export does not name"
                yield Skipped(reason, reaction.count - len(people), is_record=False)

    def _time(self, unixtime: int | None, local: str | None) -> int | None:
        if unixtime is not None:
            time = unixtime * 1000
        elif not local or local.startswith("1970-"):  # old exports' way of saying "never edited"
            return None
        else:
            try:
                moment = datetime.fromisoformat(local)
            except ValueError:
                raise ValueError("its date is not written as 2020-12-31T23:59:59") from None
            time = to_ms(moment if moment.tzinfo else self._in_zone(moment))
        if not 0 <= time < LATEST_MS:
            raise ValueError("its date is out of range")
        return time or None

    def _in_zone(self, moment: datetime) -> datetime:
        note = f"The export's times have no zone and were read as {self.zone} (see --time-zone)."
        if note not in self.notes:
            self.notes.append(note)
        return moment.replace(tzinfo=self.zone)


def _as_first_message(topic: Message) -> Message:
    title: Text = ["💬 ", Entity("bold", one_line(topic.title or ""))]
    return Message(topic.id, sender=topic.actor, from_id=topic.actor_id, text=title)
