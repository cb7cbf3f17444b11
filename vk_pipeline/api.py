"""The routes by which something goes to VK, and with them those of the desk."""

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.history.read import Entry
from chat.messages.present import Message, present_one
from chat.schemas import ApiRequest, Id, Input, Seq
from delayed.present import Delayed, scheduled
from delayed.store.entry import ScheduleEntry
from vk_pipeline.desk import answering
from vk_pipeline.desk.api import conversations, desks
from vk_pipeline.desk.api.conversations import PeerId

router = Router(tags=["VK"])
router.add_router("", conversations.router)
router.add_router("", desks.router)


class NewVkReply(Input):
    text: str
    files: list[str] = Field(default=[], description="The ids that uploading gave.")
    send_at: str | None = Field(default=None, description="As for a delayed message.")
    client_id: str | None = Field(default=None, max_length=200, description="Makes a retry safe.")


class NewVkAnswer(NewVkReply):
    seen: Seq | None = Field(
        default=None, description="The conversation's `last_seq` when the author began."
    )
    confirmed: bool = Field(
        default=False, description="Although a colleague is writing, or the text mentions one."
    )


class ScheduledVkReply(Delayed):
    pass


class VkReply(TypedDict):
    message: Message | None
    delayed: ScheduledVkReply | None


@router.post("/chats/{chat_id}/messages/{seq}/vk-reply", response=VkReply)
def reply_on_vk(request: ApiRequest, chat_id: Id, seq: Seq, data: NewVkReply) -> VkReply:
    """Answers a message from VK, now or at `send_at`. `extra.vk_reply.status` tells how it went."""
    return _present(chat_id, answering.reply(request.auth, chat_id, seq, **data.model_dump()))


@router.post(f"{conversations.ONE}/answers", response=VkReply)
def answer_on_vk(request: ApiRequest, chat_id: Id, peer_id: PeerId, data: NewVkAnswer) -> VkReply:
    """Answers a customer, and takes the conversation if nobody has it.

    Refuses with `vk_check_first` if somebody else has answered after `seen`, or is writing.
    """
    return _present(chat_id, answering.answer(request.auth, chat_id, peer_id, **data.model_dump()))


def _present(chat_id: int, given: Entry | ScheduleEntry) -> VkReply:
    if isinstance(given, Entry):
        return {"message": present_one(chat_id, given), "delayed": None}
    return {"message": None, "delayed": scheduled(given)}
