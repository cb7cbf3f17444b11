"""A source message as the record that history stores."""

from collections.abc import Iterable

from chat.history.record import MENTION_EVERYONE, Attachment, Body, Kind, Record
from chat.messages import notices
from chat.messages.compose import storable
from integrations.markup.elements import lines, paragraphs
from integrations.markup.names import one_line
from transfer.importing.people import People
from transfer.sources.common_form import Person, SourceFile, SourceMessage


def record_of(message: SourceMessage, people: People) -> Record:
    """Without its files and its reply, which need the chat."""

    def ids(of: Iterable[Person]) -> list[int]:
        return list(dict.fromkeys(people.account(person).id for person in of))

    body = Body(
        text=storable(message.text),
        typed=message.typed,
        pinned=message.pinned,
        edited_at=message.edited_at,
        code=message.code,
        params=message.params,
        extra=message.extra,
    )
    if message.author_name:
        body.author_name = one_line(message.author_name, 80)
    if message.mentions or message.mentions_channel:
        body.mentions = [MENTION_EVERYONE] * message.mentions_channel + ids(message.mentions)
    if message.reactions:
        body.reactions = {emoji: ids(given) for emoji, given in message.reactions.items() if given}
    if message.code and not _can_be_worded(body):
        body.code, body.params = "imported", {}
    author_id = people.account(message.author).id if message.author else 0
    return Record(Kind.NOTICE if message.code else Kind.TEXT, message.sent_at, author_id, body)


def with_placeholders(text: str, absent: Iterable[SourceFile]) -> str:
    return paragraphs([text, storable(lines(file.placeholder for file in absent))])


def attach_late(file: SourceFile, attachment: Attachment, record: Record) -> None:
    before, placeholder, after = record.body.text.rpartition(file.placeholder)
    if placeholder:
        record.body.text = (before + after.removeprefix("\n")).rstrip()
        record.body.files.append(attachment)


def _can_be_worded(body: Body) -> bool:
    """A notice with the wrong parameters would break every page that shows it."""
    try:
        notices.words(body)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        return False
    return True
