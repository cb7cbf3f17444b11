"""Tells a chat whose keys something else has overwritten from a fault in a script."""

from chat.storage import keys
from chat.storage.client import redis

KEY_TYPES = {
    "history": b"list",
    "access": b"set",
    **dict.fromkeys(["meta", "read", "followers", "kept_records"], b"hash"),
    **dict.fromkeys(["pins", "mentions", "files", "replies", "quiet", "seen", "kept"], b"zset"),
    **dict.fromkeys(["outside_main", "threads", "thread_ends", "thread_news"], b"zset"),
}


def is_damaged(chat_id: int) -> bool:
    return any(
        redis().type(getattr(keys.chat(chat_id), name)) not in (expected, b"none")
        for name, expected in KEY_TYPES.items()
    )
