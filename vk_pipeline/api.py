"""The route behind "Reply on VK"."""

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.messages.actions import post
from chat.messages.present import Message, present_one
from chat.schemas import ApiRequest, Id, Input, Seq
from chat.storage.clock import iso
from delayed.actions import schedule_body
from vk_pipeline.replies import compose_reply

router = Router(tags=["VK"])


class NewVkReply(Input):
    text: str
    send_at: str | None = Field(default=None, description="As for a delayed message.")
    client_id: str | None = Field(default=None, max_length=200, description="Makes a retry safe.")


class ScheduledVkReply(TypedDict):
    id: str
    send_at: str


class VkReply(TypedDict):
    message: Message | None
    delayed: ScheduledVkReply | None


@router.post("/chats/{chat_id}/messages/{seq}/vk-reply", response=VkReply)
def reply_on_vk(request: ApiRequest, chat_id: Id, seq: Seq, data: NewVkReply) -> VkReply:
    """Answers a message from VK, now or at `send_at`. `extra.vk_reply.status` tells how it went."""
    body = compose_reply(request.auth, chat_id, seq, data.text)
    if data.send_at is None:
        entry = post(request.auth, chat_id, body, client_id=data.client_id or "")
        return {"message": present_one(chat_id, entry), "delayed": None}
    scheduled = schedule_body(request.auth, chat_id, body, data.send_at, client_id=data.client_id)
    return {"message": None, "delayed": {"id": scheduled.id, "send_at": iso(scheduled.due_ms)}}
