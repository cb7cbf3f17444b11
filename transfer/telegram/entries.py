"""One Telegram chat's records as entries."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any

import msgspec

from chat.messages.plain import escape
from chat.storage.clock import to_ms
from transfer.markup import elements, spans
from transfer.sources.names import one_line
from transfer.sources.neutral import LATEST_MS, UNREADABLE, Entry, Person, Skipped, UsernameOf
from transfer.telegram import entities, media, service
from transfer.telegram.account import Account
from transfer.telegram.shapes import Entity, Message, Text
from transfer.telegram.survey import ChatSurvey, person_key


@dataclass
class EntryReader:
    account: Account
    chat: ChatSurvey
    records: Callable[[], Iterator[Any]]
    root: str
    zone: tzinfo
    notes: list[str]
    _topics: dict[int, int] = field(default_factory=dict)
    """In a forum: the id of the record that began each message's topic."""

    def entries(self, username_of: UsernameOf) -> Iterator[Entry | Skipped]:
        for record in self.records():
            try:
                yield from self._read(msgspec.convert(record, Message, strict=False), username_of)
            except ValueError as error:
                yield Skipped(f"{UNREADABLE} ({error})")

    def _read(self, message: Message, username_of: UsernameOf) -> Iterator[Entry | Skipped]:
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
        entry = Entry(message.id, sent_at, None)
        self._place(entry, message)
        self._add_content(entry, message, username_of)
        has_content = bool(entry.text or entry.files)
        if (left_out := media.left_out(message)) or not has_content:
            yield Skipped(left_out or "no content", is_record=not has_content)
        if not has_content:
            return
        key = person_key(message.from_id, message.sender)
        if self.chat.is_person(key):
            entry.author = self.account.person(key, message.sender)
        else:
            entry.author_name = message.sender or self.chat.title
        entry.edited_at = self._time(message.edited_unixtime, message.edited)
        entry.pinned = message.id in self.chat.pins
        if message.reactions:
            yield from self._add_reactions(entry, message)
        yield entry

    def _place(self, entry: Entry, message: Message) -> None:
        """A topic becomes a thread. Its messages answer its first record, or one another."""
        answered = message.reply_to_message_id
        if answered is None or message.reply_to_peer_id is not None:
            return
        entry.thread = self._topics.get(answered)
        entry.reply_to = None if answered == entry.thread else answered
        if entry.thread is not None:
            self._topics[message.id] = entry.thread

    def _add_content(self, entry: Entry, message: Message, username_of: UsernameOf) -> None:
        mentioned: list[Person] = []

        def mention(entity: Entity) -> str:
            person = self.account.mentioned(entity)
            if not person:
                return escape(entity.text)
            mentioned.append(person)
            return "@" + username_of(person)

        text = message.text or msgspec.convert(message.text_entities or "", Text)
        entry.text = entities.to_markdown(text, mention).strip()
        if in_words := media.in_words(message, mention):
            entry.text = elements.paragraphs([in_words, entry.text])
        entry.mentions = mentioned
        entry.files = media.files(message, self.root)
        if message.forwarded_from:
            origin = spans.Span(escape(message.forwarded_from), spans.ITALIC)
            entry.text = elements.paragraphs(["↪ " + spans.join([origin]), entry.text])

    def _add_reactions(self, entry: Entry, message: Message) -> Iterator[Skipped]:
        """Telegram counts reactions, but names only the latest few of those who gave them."""
        for reaction in message.reactions or []:
            keys = {person_key(each.from_id, each.name): each.name for each in reaction.recent}
            people: list[Person] = [
                self.account.person(key, name)
                for key, name in keys.items()
                if reaction.emoji and self.chat.is_person(key)
            ]
            if people:
                entry.reactions[reaction.emoji] = people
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
