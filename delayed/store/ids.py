"""An entry's id: when it was scheduled, a random part, and its chat.

Redis sorts equal scores as text, so entries that are due together leave in the order of their ids.
"""

import re
import secrets

from chat.storage.client import primaries

ID = re.compile(r"[0-9a-f]{22}-([0-9]{1,18})")


def new_ids(chat_ids: list[int]) -> list[str]:
    seconds, microseconds = primaries()[0].time()
    first, salt = seconds * 1_000_000 + microseconds, secrets.token_hex(4)
    return [f"{order:014x}{salt}-{chat_id}" for order, chat_id in enumerate(chat_ids, first)]


def chat_of(entry_id: str) -> int | None:
    found = ID.fullmatch(entry_id)
    return int(found[1]) if found else None


def scheduled_ms(entry_id: str) -> int:
    return int(entry_id[:14], 16) // 1000
