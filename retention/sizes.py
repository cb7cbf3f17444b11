"""Which chats take the most room in Redis."""

from heapq import nlargest
from typing import NamedTuple

from chat.history.rule import RuleState, rule_states
from chat.history.stored import memory_of
from chat.rooms.names import chat_names
from retention.refresh import chat_batches


class Size(NamedTuple):
    chat_id: int
    name: str
    messages: int
    memory_bytes: int


def largest_chats(how_many: int) -> list[Size]:
    """By their number of records."""
    lengths = (
        (
            found.last_seq + 1 - found.first_stored + found.kept_between(0, found.first_stored),
            chat_id,
        )
        for chat_ids in chat_batches()
        for chat_id, found in rule_states(chat_ids).items()
        if isinstance(found, RuleState)
    )
    largest = {chat_id: length for length, chat_id in nlargest(how_many, lengths) if length}
    names = chat_names(largest)
    return [Size(id_, names[id_], length, memory_of(id_)) for id_, length in largest.items()]
