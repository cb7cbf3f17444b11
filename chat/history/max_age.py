"""The age limit that every read honours, whether or not a prune has run."""

from chat.storage import keys
from chat.storage.scripts import Script

MAX_AGE = Script("chat/history/lua/max_age.lua", "write_when_full")


def set_max_age(chat_id: int, seconds: int) -> int:
    """0 means no limit. Returns the new rule version, so cuts planned earlier are refused."""
    return int(MAX_AGE(keys.chat(chat_id), [chat_id, seconds]))
