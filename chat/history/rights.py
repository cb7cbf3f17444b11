"""A chat's access set, which its scripts check. `chat.rooms.projection` decides what is in it.

The set holds `r<user id>` and `w<user id>`, and `built` once it has been made whole.
"""

from collections.abc import Mapping, Sequence

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

PROJECT = Script("chat/history/lua/project_access.lua", "write_when_full")
BUILT = "built"


def may_read(chat_id: int, user_id: int) -> bool:
    return _holds(chat_id, f"r{user_id}")


def may_write(chat_id: int, user_id: int) -> bool:
    return _holds(chat_id, f"w{user_id}")


def is_built(chat_id: int) -> bool:
    return _holds(chat_id, BUILT)


def readable(user_id: int, chat_ids: Sequence[int]) -> list[int]:
    pipeline = redis().pipeline(transaction=False)
    for chat_id in chat_ids:
        pipeline.sismember(keys.chat(chat_id).access, f"r{user_id}")
    return [chat_id for chat_id, may in zip(chat_ids, pipeline.execute(), strict=True) if may]


def granted(chat_id: int) -> set[str]:
    members: list[bytes] = redis().execute_command("SMEMBERS", keys.chat(chat_id).access)
    return {member.decode() for member in members} - {BUILT}


def store(
    chat_id: int, rights: Mapping[int, str], *, grant: bool, whole: bool, personal: bool | None
) -> None:
    """A user's rights are "rw", "r" or "". Those whom a `whole` mapping leaves out lose theirs.

    In a `personal` chat everybody follows every thread. It is None for a chat that is gone.
    """
    pairs = (part for pair in rights.items() for part in pair)
    flags = int(grant), int(whole), "" if personal is None else int(personal)
    PROJECT(keys.chat(chat_id), [chat_id, *flags, *pairs])


def _holds(chat_id: int, member: str) -> bool:
    return bool(redis().sismember(keys.chat(chat_id).access, member))
