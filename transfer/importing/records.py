"""An entry as the record that history stores."""

from collections.abc import Iterable

from chat.history.record import MENTION_EVERYONE, Attachment, Body, Kind, Record
from chat.messages import notices
from chat.messages.compose import storable
from transfer.importing.people import People
from transfer.markup.elements import lines, paragraphs
from transfer.sources.names import one_line
from transfer.sources.neutral import Attached, Entry, Person


def record_of(entry: Entry, people: People) -> Record:
    """Without its files and its reply, which need the chat."""

    def ids(of: Iterable[Person]) -> list[int]:
        return list(dict.fromkeys(people.account(person).id for person in of))

    body = Body(
        text=storable(entry.text),
        typed=entry.typed,
        pinned=entry.pinned,
        edited_at=entry.edited_at,
        code=entry.code,
        params=entry.params,
        extra=entry.extra,
    )
    if entry.author_name:
        body.author_name = one_line(entry.author_name, 80)
    if entry.mentions or entry.mentions_channel:
        body.mentions = [MENTION_EVERYONE] * entry.mentions_channel + ids(entry.mentions)
    if entry.reactions:
        body.reactions = {emoji: ids(given) for emoji, given in entry.reactions.items() if given}
    if entry.code and not _can_be_worded(body):
        body.code, body.params = "imported", {}
    author_id = people.account(entry.author).id if entry.author else 0
    return Record(Kind.NOTICE if entry.code else Kind.TEXT, entry.sent_at, author_id, body)


def with_placeholders(text: str, absent: Iterable[Attached]) -> str:
    return paragraphs([text, storable(lines(file.placeholder for file in absent))])


def attach_late(file: Attached, attachment: Attachment, record: Record) -> None:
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
