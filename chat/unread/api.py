"""Routes for keeping up: read marks and typing."""

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.rooms import typing
from chat.schemas import DONE, ApiRequest, Done, Id, Input, Seq
from chat.unread import actions, read_all

router = Router(tags=["Chats"])


class ReadMark(Input):
    seq: Seq
    thread: Seq | None = Field(default=None, description="A root: that thread's mark is meant.")


class Undo(Input):
    undo: str


class AllRead(TypedDict):
    undo: str


@router.post("/chats/{chat_id}/read", response=Done)
def mark_read(request: ApiRequest, chat_id: Id, data: ReadMark) -> Done:
    actions.mark_read(request.auth, chat_id, data.seq, data.thread)
    return DONE


@router.post("/chats/{chat_id}/unread", response=Done)
def mark_unread(request: ApiRequest, chat_id: Id, data: ReadMark) -> Done:
    """From this message on."""
    actions.mark_unread(request.auth, chat_id, data.seq, data.thread)
    return DONE


@router.post("/read-all", response=AllRead)
def mark_all_read(request: ApiRequest) -> AllRead:
    """Every chat and thread. For an hour, posting the reply to `/read-all/undo` takes it back."""
    return AllRead(undo=read_all.read_all(request.auth))


@router.post("/read-all/undo", response=Done)
def undo_mark_all_read(request: ApiRequest, data: Undo) -> Done:
    read_all.undo(request.auth, data.undo)
    return DONE


@router.post("/chats/{chat_id}/typing", response=Done)
def announce_typing(request: ApiRequest, chat_id: Id) -> Done:
    typing.announce_typing(request.auth, chat_id)
    return DONE
