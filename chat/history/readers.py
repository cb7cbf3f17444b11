"""Which of a chat's people have read a message: many people at once, and few messages."""

from collections.abc import Sequence
from typing import NamedTuple

from chat.history.read import Entry
from chat.history.threads import LEFT, follower_states
from chat.storage import keys
from chat.storage.scripts import Script

MARKS = Script("chat/history/lua/main_view_marks.lua", "read")
# For one script, which holds up Redis while it runs.
PEOPLE = 100


class Standing(NamedTuple):
    is_unread: bool
    follows_thread: bool = False


class Readers:
    """For the entries from `first_seq` on. Nothing is unread for those who may not read it."""

    def __init__(self, chat_id: int, user_ids: Sequence[int], first_seq: int) -> None:
        self._chat_id = chat_id
        self._followers: dict[int, dict[int, int]] = {}
        replies = MARKS.many(
            (keys.chat(chat_id), [chat_id, first_seq, *user_ids[start : start + PEOPLE]])
            for start in range(0, len(user_ids), PEOPLE)
        )
        self._marks = dict(zip(user_ids, (one for some in replies for one in some), strict=True))

    def standing(self, user_id: int, entry: Entry) -> Standing:
        """A reply that is in the main view too is read once it was read in either place."""
        seq, body = entry.seq, entry.record.body
        if not self._marks[user_id]:
            return Standing(is_unread=False)
        mark, *seen = self._marks[user_id]
        in_main = seq > mark and not any(first <= seq <= last for first, last in seen)
        first_unread = self._followers_of(body.thread).get(user_id, LEFT) if body.thread else LEFT
        if first_unread == LEFT:
            return Standing(in_main and body.in_main_view)
        in_thread = 0 < first_unread <= seq
        return Standing(in_thread and (in_main or not body.in_main_view), follows_thread=True)

    def _followers_of(self, root: int) -> dict[int, int]:
        if root not in self._followers:
            self._followers[root] = follower_states(self._chat_id, root)
        return self._followers[root]
