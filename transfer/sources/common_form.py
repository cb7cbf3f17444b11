"""The one form that every export is read into."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol

from msgspec import Struct

from transfer.sources.archive import Archive

UNREADABLE = "unreadable record"
LATEST_MS = 4_102_444_800_000  # the year 2100; a later time is a damaged one


class Person(Struct, frozen=True):
    key: str
    """Identifies them in every export from the same place."""
    name: str
    username: str = ""
    email: str = ""
    time_zone: str = ""
    is_bot: bool = False
    is_active: bool = True
    is_guest: bool = False
    guest_until: datetime | None = None


class SourceFile(Struct, frozen=True):
    name: str
    placeholder: str
    """Markdown that stands for the file if it does not come along."""
    path: str = ""
    """Its place in the archive, if it is there."""
    url: str = ""
    obstacle: str = ""
    """Why it can be had from neither place, if the export says."""


class SourceMessage(Struct):
    id: int
    """Identifies it within its conversation, in every export."""
    sent_at: int
    """Milliseconds since the epoch, as is `edited_at`."""
    author: Person | None
    author_name: str = ""
    """For a sender who is not a person: an integration, or a channel speaking as itself."""
    text: str = ""
    code: str = ""
    """Makes it a notice."""
    params: dict[str, Any] = {}
    reply_to: int | None = None
    thread: int | None = None
    """The id of the first message of the thread that it is a reply in."""
    also_to_chat: bool = False
    edited_at: int | None = None
    pinned: bool = False
    mentions: Sequence[Person] = ()
    mentions_channel: bool = False
    reactions: dict[str, list[Person]] = {}
    files: Sequence[SourceFile] = ()
    extra: dict[str, Any] = {}
    # The text is in the chat's dialect, not Markdown: only an export of Tidechat's own has such.
    typed: bool = False


class Skipped(Struct, frozen=True):
    reason: str
    count: int = 1
    is_record: bool = True
    """False for a detail that is missing from a message which was imported."""


UsernameOf = Callable[[Person], str]


@dataclass
class Conversation:
    key: str
    kind: str
    """One of the kinds of `Chat`."""
    title: str
    members: list[Person]
    messages: Callable[[UsernameOf], Iterator[SourceMessage | Skipped]]
    """Reads the history, wording mentions with the usernames that people have here."""
    roles: dict[str, str] = field(default_factory=dict)
    topic: str = ""
    private: bool = True
    archived: bool = False
    other_side: str = ""
    """The key that the same chat has in the other person's export, where its ids differ."""


@dataclass
class Export:
    source: str
    archive: Archive
    people: list[Person]
    conversations: list[Conversation]
    """To be read in this order."""
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Progress(Protocol):
    """Progress, in bytes of JSON."""

    def expect(self, total: int) -> None: ...

    def advance(self, done: int) -> None: ...
