"""Routes for messages."""

from typing import Literal

from django.http import HttpResponse
from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.history.record import Format
from chat.messages import actions, completions, forwarding, reactions, reading
from chat.messages.present import Message, present_one
from chat.messages.reading import MessagePage
from chat.schemas import ApiRequest, Id, Input, Seq, json_response

router = Router(tags=["Messages"])

MESSAGE = "/chats/{chat_id}/messages/{seq}"
FORMATS = "In `chat`, what is not plainly formatting stays as typed. `markdown` is CommonMark."


class NewMessage(Input):
    text: str
    format: Format = Field(default="chat", description=FORMATS)
    client_id: str | None = Field(default=None, max_length=200)
    reply_to: Seq | None = None
    thread: Seq | None = Field(default=None, description="A thread's root, or any reply in it.")
    also_to_chat: bool = False
    urgent: bool = Field(default=False, description="It rings outside working hours too.")
    files: list[str] = Field(default=[], description="The ids that uploading gave.")


class Forward(Input):
    chat_id: Id = Field(description="The chat that it goes to.")
    text: str = ""
    client_id: str | None = Field(default=None, max_length=200)


class Edit(Input):
    text: str
    format: Format | None = Field(default=None, description="By default, the one that it has.")


class Window(Input):
    after: Seq | None = None
    before: Seq | None = None
    limit: int = Field(default=50, ge=1, le=200)


class ChatWindow(Window):
    view: Literal["all", "main"] = Field(
        default="all", description="`main` leaves out replies that are only in a thread."
    )


class Messages(TypedDict):
    messages: list[Message]


class Word(Input):
    q: str = Field(max_length=100, description="What has been typed, from its `@`, `#` or `:`.")


class Completions(TypedDict):
    completions: list[completions.Completion]


class Sent(TypedDict):
    seq: int | None


class EmojiList(TypedDict):
    emoji: list[reactions.Emoji]


@router.post("/chats/{chat_id}/messages", response=Message)
def send_message(request: ApiRequest, chat_id: Id, data: NewMessage) -> HttpResponse:
    """A `client_id` that the caller has used in this chat before returns the first message."""
    entry = actions.send(
        request.auth,
        chat_id,
        data.text,
        client_id=data.client_id or "",
        reply_to=data.reply_to,
        files=data.files,
        thread=data.thread,
        also_to_chat=data.also_to_chat,
        format=data.format,
        urgent=data.urgent,
    )
    return json_response(present_one(chat_id, entry))


@router.get("/chats/{chat_id}/messages", response=MessagePage)
def read_messages(request: ApiRequest, chat_id: Id, window: Query[ChatWindow]) -> HttpResponse:
    """Oldest first. With no cursor, the newest page."""
    return json_response(reading.page(request.auth, chat_id, **window.model_dump()))


@router.get("/chats/{chat_id}/sent", response=Sent)
def find_sent(request: ApiRequest, chat_id: Id, client_id: str) -> Sent:
    """Whether a send whose reply was lost has been stored. It sends nothing."""
    return Sent(seq=reading.sent_seq(request.auth, chat_id, client_id))


@router.get(MESSAGE, response=Message)
def get_message(request: ApiRequest, chat_id: Id, seq: Seq) -> Message:
    return present_one(chat_id, reading.entry(request.auth, chat_id, seq))


@router.patch(MESSAGE, response=Message)
def edit_message(request: ApiRequest, chat_id: Id, seq: Seq, data: Edit) -> Message:
    return present_one(chat_id, actions.edit(request.auth, chat_id, seq, data.text, data.format))


@router.delete(MESSAGE, response=Message)
def delete_message(request: ApiRequest, chat_id: Id, seq: Seq) -> Message:
    return present_one(chat_id, actions.delete(request.auth, chat_id, seq))


@router.post(MESSAGE + "/forward", response=Message)
def forward_message(request: ApiRequest, chat_id: Id, seq: Seq, data: Forward) -> Message:
    """The new message shows the original for as long as that is kept."""
    entry = forwarding.forward(
        request.auth,
        chat_id,
        seq,
        to_chat_id=data.chat_id,
        comment=data.text,
        client_id=data.client_id or "",
    )
    return present_one(data.chat_id, entry)


@router.get(MESSAGE + "/replies", response=Messages)
def list_replies(request: ApiRequest, chat_id: Id, seq: Seq) -> HttpResponse:
    return json_response(Messages(messages=reading.replies(request.auth, chat_id, seq)))


@router.put(MESSAGE + "/reactions/{emoji}", response=Message)
def add_reaction(request: ApiRequest, chat_id: Id, seq: Seq, emoji: str) -> Message:
    return present_one(chat_id, actions.react(request.auth, chat_id, seq, emoji, on=True))


@router.delete(MESSAGE + "/reactions/{emoji}", response=Message)
def remove_reaction(request: ApiRequest, chat_id: Id, seq: Seq, emoji: str) -> Message:
    return present_one(chat_id, actions.react(request.auth, chat_id, seq, emoji, on=False))


@router.put(MESSAGE + "/pin", response=Message)
def pin_message(request: ApiRequest, chat_id: Id, seq: Seq) -> Message:
    return present_one(chat_id, actions.pin(request.auth, chat_id, seq, on=True))


@router.delete(MESSAGE + "/pin", response=Message)
def unpin_message(request: ApiRequest, chat_id: Id, seq: Seq) -> Message:
    return present_one(chat_id, actions.pin(request.auth, chat_id, seq, on=False))


@router.get("/chats/{chat_id}/pins", response=Messages)
def list_pins(request: ApiRequest, chat_id: Id) -> HttpResponse:
    return json_response(Messages(messages=reading.pins(request.auth, chat_id)))


@router.get("/chats/{chat_id}/completions", response=Completions)
def list_completions(request: ApiRequest, chat_id: Id, word: Query[Word]) -> Completions:
    """The people and groups, public channels or emoji that a word could be the start of."""
    return Completions(completions=completions.complete(request.auth, chat_id, word.q))


@router.get("/emoji", response=EmojiList)
def list_emoji(request: ApiRequest) -> HttpResponse:
    response = json_response(EmojiList(emoji=reactions.catalogue()))
    response["Cache-Control"] = "private, max-age=86400"
    return response
