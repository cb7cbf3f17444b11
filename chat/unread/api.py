"""Routes for keeping up: read marks and typing."""

from ninja import Router
from pydantic import Field

from chat.rooms import typing
from chat.schemas import DONE, ApiRequest, Done, Id, Input, Seq
from chat.unread import actions

router = Router(tags=["Chats"])


class ReadMark(Input):
    seq: Seq
    thread: Seq | None = Field(default=None, description="A root: that thread's mark is meant.")


@router.post("/chats/{chat_id}/read", response=Done)
def mark_read(request: ApiRequest, chat_id: Id, data: ReadMark) -> Done:
    actions.mark_read(request.auth, chat_id, data.seq, data.thread)
    return DONE


@router.post("/chats/{chat_id}/typing", response=Done)
def announce_typing(request: ApiRequest, chat_id: Id) -> Done:
    typing.announce_typing(request.auth, chat_id)
    return DONE
