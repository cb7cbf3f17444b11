"""What Redis holds of a chat, whether or not it is still served."""

from chat.history.record import Record
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

STORED = Script("chat/history/lua/stored.lua", "read")


def stored_records(chat_id: int, seqs: range) -> list[Record]:
    """Expired ones too. `Refused` if some have been trimmed."""
    return [Record.decode(one) for one in STORED(keys.chat(chat_id), [chat_id, seqs[0], seqs[-1]])]


def memory_of(chat_id: int) -> int:
    """Redis's estimate, in bytes."""
    return sum(redis().memory_usage(key) or 0 for key in keys.owned_by_chat(chat_id))
