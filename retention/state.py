"""Each chat's standing, stored beside its history so that a trim can check it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from redis.exceptions import ResponseError

from chat.history.indexes import index_members, pack
from chat.history.record import Body, Kind, encode_body
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Argument, Call, Script
from retention.rule import Rule
from retention.standing import Standing, decode, encode

SURVEY = Script("retention/lua/survey.lua", "read")
STORE = Script("retention/lua/store.lua", "write_when_full")


class State(NamedTuple):
    rule_version: int
    # Empty until the chat is first settled.
    stored_standing: bytes
    first_stored: int
    first_visible: int
    last_seq: int
    max_age: int


class Change(NamedTuple):
    chat_id: int
    rule_version: int
    standing: Standing
    notice: Body | None


def survey(chat_ids: Iterable[int]) -> dict[int, State | Exception]:
    shards = defaultdict(list)
    for chat_id in chat_ids:
        shards[keys.shard_of(chat_id)].append(chat_id)
    replies = SURVEY.many(
        ([keys.in_chat(id_, name) for id_ in ids for name in ("history", "meta")], ())
        for ids in shards.values()
    )
    return {
        chat_id: ResponseError(reply.decode()) if isinstance(reply, bytes) else State(*reply)
        for ids, shard_replies in zip(shards.values(), replies, strict=True)
        for chat_id, reply in zip(ids, shard_replies, strict=True)
    }


def store(changes: list[Change]) -> list[int | Exception]:
    """Gives each chat's new rule version, or `Refused` if its rule has changed since the survey."""
    return STORE.attempt_many(map(_store_call, changes)) if changes else []


def removed_under(chat_id: int, first_visible: int) -> Rule | None:
    """The rule that last took messages from the start of this chat."""
    current, current_from, earlier = redis().execute_command(
        "HMGET", keys.chat(chat_id).meta, "standing", "standing_from", "removed_under"
    )
    stored = current if first_visible > int(current_from or 1) else earlier
    return decode(stored).rule if stored and first_visible > 1 else None


def _store_call(change: Change) -> Call:
    chat_id, rule_version, standing, notice = change
    args: list[Argument] = [chat_id, rule_version, encode(standing), standing.max_age or 0]
    if notice:
        args += [Kind.NOTICE.value, encode_body(notice), pack(index_members(Kind.NOTICE, notice))]
    return keys.chat(chat_id), args
