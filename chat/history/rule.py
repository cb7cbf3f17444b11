"""A chat's retention rule, stored beside its history so that a trim can check it.

Here the rule is only bytes, with an age that reads honour and a version. `retention` makes them.
"""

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


class RuleState(NamedTuple):
    rule_version: int
    # Empty until the chat is first given one.
    stored_rule: bytes
    first_stored: int
    first_visible: int
    last_seq: int
    max_age: int
    # Of the notices that came with its rules, oldest first. Some may have been trimmed since.
    notice_seqs: Sequence[int]

    def messages_between(self, first: int, end: int) -> int:
        """From `first` to just below `end`, without the notices about the rule."""
        return max(end - first, 0) - sum(first <= seq < end for seq in self.notice_seqs)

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
    notice: Body | None = None
    notice_is_unread: bool = False


def rule_states(chat_ids: Iterable[int]) -> dict[int, RuleState | Exception]:
    shards = defaultdict(list)
    for chat_id in chat_ids:
        shards[keys.shard_of(chat_id)].append(chat_id)
    replies = STATES.many(
        ([keys.in_chat(id_, name) for id_ in ids for name in ("history", "meta")], ())
        for ids in shards.values()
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


def _store_call(change: RuleChange) -> Call:
    chat_id, rule_version, rule, max_age, notice, is_unread = change
    args: list[Argument] = [chat_id, rule_version, rule, max_age]
    if notice:
        members = () if is_unread else index_members(Kind.NOTICE, notice)
        args += [Kind.NOTICE.value, encode_body(notice), pack(members)]
    return keys.chat(chat_id), args
