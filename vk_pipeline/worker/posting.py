"""Puts fetched messages into the channel, oldest first and once."""

from collections.abc import Collection, Mapping

from chat.history.trim import erase
from chat.models import Chat
from chat.storage.clock import now_ms
from vk_pipeline import own_answers, state
from vk_pipeline.content.bodies import body_of
from vk_pipeline.content.files import Files
from vk_pipeline.desk.filing import filing
from vk_pipeline.models import Community
from vk_pipeline.payloads import Batch
from vk_pipeline.vk.objects import Message, Messages
from vk_pipeline.worker import posted
from vk_pipeline.worker.revising import revise


def post(
    community: Community,
    batch: Batch,
    messages: Messages,
    files: Mapping[int, Files] = {},
    edited: Collection[int] = (),
) -> None:
    """The client id covers a crash within this batch; the marks cover any repeat after it."""
    by_id = {
        message.conversation_message_id if batch.peer_id else message.id: message
        for message in messages.items
    }
    # An id that VK does not return was deleted there.
    found = [each for each in batch.ids if each in by_id]
    now = now_ms()
    bodies = {
        each: body_of(community, by_id[each], messages, files.get(by_id[each].number, {}), now)
        for each in found
    }
    if found:
        with filing(community) as file:
            for each in posted.unposted(batch.narrowed_to(found)):
                if not is_echo(community, by_id[each]):
                    file(bodies[each], f"vk:{batch.group_id}:{batch.peer_id}:{each}")
        posted.mark(batch.narrowed_to(found))
    if changed := [(by_id[each], bodies[each]) for each in found if each in edited]:
        revise(community.chat_id, changed)
    state.count(batch.group_id, fetched_ids=len(batch.ids), fetch_calls=1)


def is_echo(community: Community, message: Message) -> bool:
    return bool(message.out) and own_answers.is_own(
        community.group_id, message.id, message.random_id
    )


def erase_if_deleted(chat_id: int) -> None:
    """Text posted into a channel as it was being deleted would be out of retention's reach."""
    if not Chat.objects.filter(pk=chat_id).exists():
        erase(chat_id)
