"""Puts fetched messages into the channel, oldest first and once."""

from chat.history.append import append
from chat.history.record import Body
from chat.history.trim import erase
from chat.messages.compose import storable
from chat.models import Chat
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full
from vk_pipeline import state
from vk_pipeline.payloads import Batch
from vk_pipeline.vk.objects import Messages
from vk_pipeline.vk.wording import text_of
from vk_pipeline.worker import posted

EXTRA_KEY = "vk"
# A message that was held up for longer shows the time at which it was written.
LATE_MS = 60_000


def post(chat_id: int, batch: Batch, messages: Messages) -> None:
    """The client id covers a crash within this batch; the marks cover any repeat after it."""
    by_id = {
        message.conversation_message_id if batch.peer_id else message.id: message
        for message in messages.items
    }
    # An id that VK does not return was deleted there.
    found = [each for each in batch.ids if each in by_id]
    now = now_ms()
    for message_id in found:
        message = by_id[message_id]
        origin = {"group_id": batch.group_id, "peer_id": message.peer_id, "id": message_id}
        body = Body(
            text=storable(text_of(message)),
            author_name=storable(messages.sender_name(message)),
            original_time=message.date * 1000 if 0 < message.date * 1000 < now - LATE_MS else None,
            extra={EXTRA_KEY: origin},
        )
        append(chat_id, body, client_id=f"vk:{batch.group_id}:{batch.peer_id}:{message_id}")
    if found:
        posted.mark(batch.narrowed_to(found))
    write_when_full("HINCRBY", state.key(batch.group_id), "fetched_ids", len(batch.ids))
    write_when_full("HINCRBY", state.key(batch.group_id), "fetch_calls", 1)


def erase_if_deleted(chat_id: int) -> None:
    """Text posted into a channel as it was being deleted would be out of retention's reach."""
    if not Chat.objects.filter(pk=chat_id).exists():
        erase(chat_id)
