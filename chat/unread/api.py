"""Routes for keeping up: read marks and typing."""

from ninja import Router

from chat.live import presence
from chat.unread import marks
from chat.web.schemas import DONE, ApiRequest, Done, Id, Input, Seq

router = Router(tags=["Chats"])


class ReadMark(Input):
    seq: Seq


@router.post("/chats/{chat_id}/read", response=Done)
def mark_read(request: ApiRequest, chat_id: Id, data: ReadMark) -> Done:
    marks.mark_read(request.auth, chat_id, data.seq)
    return DONE


@router.post("/chats/{chat_id}/typing", response=Done)
def announce_typing(request: ApiRequest, chat_id: Id) -> Done:
    presence.announce_typing(request.auth, chat_id)
    return DONE
