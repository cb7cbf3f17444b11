"""A chat's retention rule, stored beside its history so that a trim can check it.

Here the rule is only bytes, with an age that reads honour and a version. `retention` makes them.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redis.exceptions import ResponseError

from chat.history.indexes import index_members, pack
from chat.history.record import Body, Kind, encode_body
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Argument, Call, Script

STATES = Script("chat/history/lua/rule_states.lua", "read")
STORE = Script("chat/history/lua/store_rule.lua", "write_when_full")


class Start(NamedTuple):
    """Where a history starts, or would."""

    seq: int
    # Kept messages start here, which is never later.
    kept_seq: int = 0


class RuleState(NamedTuple):
    rule_version: int
    # Empty until the chat is first given one.
    stored_rule: bytes
    first_stored: int
    first_visible: int
    last_seq: int
    max_age: int
    kept_max_age: int
    # Of the notices that came with its rules, oldest first. Some may have been trimmed since.
    notice_seqs: Sequence[int]
    # In order, whether or not they have left the list.
    kept_seqs: Sequence[int] = ()
    first_visible_kept: int = 0
    # How many have lost their mark after they left the list. They only wait for a trim.
    no_longer_kept: int = 0

    @property
    def stored(self) -> Start:
        return Start(self.first_stored)

    @property
    def visible(self) -> Start:
        return Start(self.first_visible, self.first_visible_kept)

    @property
    def has_kept(self) -> bool:
        return bool(self.kept_seqs) and self.kept_seqs[-1] >= self.first_visible_kept

    @property
    def readable(self) -> int:
        return self.messages_between(self.visible, Start(self.last_seq + 1, self.last_seq + 1))

    @property
    def expired(self) -> int:
        return self.removed_by_trim(self.visible)

    def removed_by_trim(self, to: Start) -> int:
        return self.messages_between(self.stored, to) + self.no_longer_kept

    def messages_between(self, earlier: Start, later: Start) -> int:
        """What goes if the start moves so, without the notices about the rule."""
        first, end = earlier.seq, later.seq
        count = max(end - first, 0) - sum(first <= seq < end for seq in self.notice_seqs)
        if not self.kept_seqs:
            return count
        spared = self.kept_between(first, end)
        return count - spared + self.kept_between(earlier.kept_seq, later.kept_seq)

    def kept_between(self, first: int, end: int) -> int:
        return max(bisect_left(self.kept_seqs, end) - bisect_left(self.kept_seqs, first), 0)

    def first_of_newest(self, messages: int) -> int:
        """The seq from which on there are that many messages, besides such notices."""
        first = self.last_seq + 1 - messages
        for seq in reversed(self.notice_seqs):
            first -= seq >= first
        return first


class RuleChange(NamedTuple):
    chat_id: int
    # The one that the caller read.
    rule_version: int
    rule: bytes
    max_age: int
    kept_max_age: int = 0
    notice: Body | None = None
    notice_is_unread: bool = False


def rule_states(chat_ids: Iterable[int]) -> dict[int, RuleState | Exception]:
    shards = defaultdict(list)
    for chat_id in chat_ids:
        shards[keys.shard_of(chat_id)].append(chat_id)
    replies = STATES.many(
        ([key for id_ in ids for key in _keys_of_state(id_)], ()) for ids in shards.values()
    )
    return {
        chat_id: ResponseError(reply.decode()) if isinstance(reply, bytes) else RuleState(*reply)
        for ids, shard_replies in zip(shards.values(), replies, strict=True)
        for chat_id, reply in zip(ids, shard_replies, strict=True)
    }


def store_rules(changes: Sequence[RuleChange]) -> list[RuleState | Exception]:
    """Gives each chat's new state, or `Refused` if its rule has changed since it was read."""
    replies = STORE.attempt_many(map(_store_call, changes)) if changes else []
    return [reply if isinstance(reply, Exception) else RuleState(*reply) for reply in replies]


def removed_under(chat_id: int, first_visible: int) -> bytes | None:
    """The rule that last took messages from the start of this chat."""
    current, current_from, earlier = redis().execute_command(
        "HMGET", keys.chat(chat_id).meta, "standing", "standing_from", "removed_under"
    )
    stored: bytes | None = current if first_visible > int(current_from or 1) else earlier
    return stored if first_visible > 1 else None


def _keys_of_state(chat_id: int) -> tuple[str, ...]:
    prefix = keys.in_chat(chat_id, "")
    return prefix + "history", prefix + "meta", prefix + "kept", prefix + "kept_records"


def _store_call(change: RuleChange) -> Call:
    chat_id, rule_version, rule, max_age, kept_max_age, notice, is_unread = change
    args: list[Argument] = [chat_id, rule_version, rule, max_age, kept_max_age]
    if notice:
        members = () if is_unread else index_members(Kind.NOTICE, notice)
        args += [Kind.NOTICE.value, encode_body(notice), pack(members)]
    return keys.chat(chat_id), args
