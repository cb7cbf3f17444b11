"""Routes for kept messages."""

from django.http import HttpResponse
from ninja import Router, Status

from chat.messages import reading
from chat.messages.api import MESSAGE
from chat.messages.present import Message, present_one
from chat.messages.reading import KeptMessages
from chat.schemas import ApiRequest, Id, Seq, json_response
from retention import keeping

router = Router(tags=["Retention"])


@router.put(MESSAGE + "/keep", response={200: Message, 202: Message})
def keep_message(request: ApiRequest, chat_id: Id, seq: Seq) -> Status[Message]:
    """202 where it has only asked the author, whose own call then keeps the message."""
    message = present_one(chat_id, keeping.keep(request.auth, chat_id, seq))
    return Status(200 if message["kept"] else 202, message)


@router.delete(MESSAGE + "/keep", response=Message)
def stop_keeping_message(request: ApiRequest, chat_id: Id, seq: Seq) -> Message:
    """For its author and the channel's admins. One that has outlived the rule is gone at once."""
    return present_one(chat_id, keeping.release(request.auth, chat_id, seq))


@router.get("/chats/{chat_id}/kept", response=KeptMessages)
def list_kept(request: ApiRequest, chat_id: Id) -> HttpResponse:
    """Oldest first."""
    return json_response(reading.kept(request.auth, chat_id))
