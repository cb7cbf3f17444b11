"""The answers that were sent from here, which VK reports back like any other outgoing message."""

from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full
from vk_pipeline import keys

# An answer takes two: its `random_id` before it goes, and its id on VK afterwards.
REMEMBERED = 20_000


def note_attempt(group_id: int, random_id: int) -> bool:
    """Returns whether it is the first."""
    return _note(group_id, f"r{random_id}")


def note_sent(group_id: int, message_id: int) -> None:
    if message_id:
        _note(group_id, f"m{message_id}")


def is_own(group_id: int, message_id: int, random_id: int) -> bool:
    """For an outgoing message. VK's schema does not promise its `random_id`."""
    members = f"m{message_id}", f"r{random_id}"
    return any(redis().execute_command("ZMSCORE", _key(group_id), *members))


def _note(group_id: int, member: str) -> bool:
    is_new = write_when_full("ZADD", _key(group_id), now_ms(), member)
    redis().zremrangebyrank(_key(group_id), 0, -REMEMBERED - 1)
    return bool(is_new)


def _key(group_id: int) -> str:
    return keys.of_group(group_id, "own_answers")
