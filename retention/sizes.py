"""Which chats take the most room in Redis."""

from heapq import nlargest
from typing import NamedTuple

from chat.models import Chat
from chat.storage import keys
from chat.storage.client import redis
from retention import settle, state


class Size(NamedTuple):
    chat: Chat
    messages: int
    memory_bytes: int


def largest_chats(how_many: int) -> list[Size]:
    """By their number of records. The memory is Redis's estimate, for all of a chat's keys."""
    lengths = (
        (found.last_seq + 1 - found.first_stored, chat_id)
        for chat_ids in settle.batches()
        for chat_id, found in state.survey(chat_ids).items()
        if isinstance(found, state.State)
    )
    largest = nlargest(how_many, lengths)
    chats = Chat.objects.in_bulk([chat_id for _, chat_id in largest])
    return [Size(chats[id_], n, _memory(id_)) for n, id_ in largest if n and id_ in chats]


def _memory(chat_id: int) -> int:
    return sum(redis().memory_usage(key) or 0 for key in keys.owned_by_chat(chat_id))
