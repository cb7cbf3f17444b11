"""The bodies that the routes take, and the replies that wrap entries."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from chat.history.record import Format
from chat.schemas import Id, Input, Seq
from delayed.present import Delayed, SentDelayed

ClientId = Annotated[
    str | None,
    Field(max_length=200, description="One that was used before gives the first entry again."),
]
Latest = Annotated[
    str | None,
    Field(description="With `online`: when it goes at the latest. By default, in seven days."),
]
UnlessReply = Annotated[bool, Field(description="It does not go if somebody answers first.")]


class DelayedTime(Input):
    send_at: str = Field(
        description="ISO 8601, or a phrase such as `tomorrow 9am` or `every day at 9`. "
        "Without an offset it is read in the caller's time zone. "
        "In a direct chat also `working_hours` or `online`, of the other person."
    )
    repeat: str | None = Field(default=None, description="An RFC 5545 rule, such as `FREQ=DAILY`.")
    latest: Latest = None


class TimeInChat(DelayedTime):
    chat_id: Id | None = Field(default=None, description="For `working_hours` and `online`.")


class NewDelayed(DelayedTime):
    chat_id: Id
    text: str
    format: Format = Field(default="chat", description="As when sending at once.")
    client_id: ClientId = None
    reply_to: Seq | None = None
    thread: Seq | None = Field(default=None, description="A thread's root, or any reply in it.")
    also_to_chat: bool = False
    urgent: bool = False
    unless_reply: UnlessReply = False
    files: list[str] = Field(default=[], description="The ids that uploading gave.")


class NewReminder(Input):
    chat_id: Id
    seq: Seq
    send_at: str
    unless_reply: UnlessReply = False
    client_id: ClientId = None


class DelayedChanges(Input):
    text: str | None = None
    format: Format | None = Field(default=None, description="By default, the one that it has.")
    files: list[str] | None = None
    send_at: str | None = None
    latest: Latest = None
    unless_reply: bool | None = None
    repeat: str | None = Field(default=None, description="`null` ends the repetition.")


class DelayedList(TypedDict):
    delayed: list[Delayed]


class SentList(TypedDict):
    sent: list[SentDelayed]
    more: bool


class TimePreview(TypedDict):
    send_at: str
    upcoming: list[str]
    repeat: str | None
    repeat_text: str | None
    time_zone: str | None


class Presets(TypedDict):
    presets: dict[str, str]


class DelayedCounts(TypedDict):
    total: int
    failed: int
