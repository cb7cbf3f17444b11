"""The queue, and what is done to one conversation."""

from typing import Annotated

from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.schemas import DONE, LARGEST_NUMBER, ApiRequest, Done, Id, Input, Seq
from vk_pipeline.desk import actions, earlier, queue, writing
from vk_pipeline.desk.earlier import VkBeginning
from vk_pipeline.desk.present import StateName
from vk_pipeline.desk.queue import VkQueue

router = Router(tags=["VK"])

ONE = "/chats/{chat_id}/vk/conversations/{peer_id}"
# A community that writes to another has a negative one.
PeerId = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class QueueQuery(Input):
    state: StateName | None = None
    mine: bool = Field(default=False, description="Without `state`, none that is closed.")
    thread: Seq | None = None
    peer_id: PeerId | None = None
    offset: int = Field(default=0, ge=0, le=1_000_000)
    limit: int = Field(default=1000, ge=1, le=1000)


class VkAssignee(Input):
    username: str = Field(max_length=200)
    unless_taken: bool = Field(default=False, description="Refuses if somebody else has it.")


class VkClosing(Input):
    seen: Seq | None = Field(default=None, description="Refuses if the customer wrote after it.")


class VkTyping(Input):
    writing: bool = True


class VkEarlier(TypedDict):
    earlier: list[VkBeginning]


@router.get("/chats/{chat_id}/vk/conversations", response=VkQueue)
def list_vk_conversations(request: ApiRequest, chat_id: Id, query: Query[QueueQuery]) -> VkQueue:
    """Those who wait, longest first; then the answered and the closed, latest first."""
    return queue.page(request.auth, chat_id, **query.model_dump())


@router.get(f"{ONE}/earlier", response=VkEarlier)
def list_earlier_vk_conversations(request: ApiRequest, chat_id: Id, peer_id: PeerId) -> VkEarlier:
    """Where in the thread each of the customer's earlier conversations began, latest first."""
    return VkEarlier(earlier=earlier.beginnings(request.auth, chat_id, peer_id))


@router.put(f"{ONE}/assignee", response=Done)
def assign_vk_conversation(
    request: ApiRequest, chat_id: Id, peer_id: PeerId, data: VkAssignee
) -> Done:
    """Takes it, or gives it to a member, who is told."""
    actions.assign(request.auth, chat_id, peer_id, data.username, unless_taken=data.unless_taken)
    return DONE


@router.delete(f"{ONE}/assignee", response=Done)
def unassign_vk_conversation(request: ApiRequest, chat_id: Id, peer_id: PeerId) -> Done:
    """Makes it anybody's to take."""
    actions.unassign(request.auth, chat_id, peer_id)
    return DONE


@router.post(f"{ONE}/close", response=Done)
def close_vk_conversation(
    request: ApiRequest, chat_id: Id, peer_id: PeerId, data: VkClosing
) -> Done:
    """Until the customer writes again. They are not told."""
    actions.close(request.auth, chat_id, peer_id, seen=data.seen)
    return DONE


@router.post(f"{ONE}/reopen", response=Done)
def reopen_vk_conversation(request: ApiRequest, chat_id: Id, peer_id: PeerId) -> Done:
    """Puts it back among those who wait."""
    actions.reopen(request.auth, chat_id, peer_id)
    return DONE


@router.post(f"{ONE}/typing", response=Done)
def announce_vk_typing(request: ApiRequest, chat_id: Id, peer_id: PeerId, data: VkTyping) -> Done:
    """For 15 seconds, colleagues are warned that the caller is writing an answer."""
    writing.announce(request.auth, chat_id, peer_id, writing=data.writing)
    return DONE
