"""Key names. Keys with one {hash tag} share a cluster slot, so that one script can use them all."""

from functools import lru_cache
from typing import NamedTuple

# Part of the stored format: changing it would move every chat's keys.
SHARDS = 16

PEOPLE = "tc:people"
PRESENCE = "tc:presence"


class ChatKeys(NamedTuple):
    """In the order in which `open_chat` (history/lua/includes/chat.lua) takes them."""

    history: str
    meta: str
    kept: str
    kept_records: str
    access: str
    read: str
    pins: str
    mentions: str
    files: str
    replies: str
    quiet: str
    seen: str
    outside_main: str
    threads: str
    thread_ends: str
    followers: str
    thread_news: str
    # These belong to the whole shard.
    file_uses: str
    orphans: str
    feed: str


def shard_of(chat_id: int) -> int:
    return chat_id % SHARDS


def in_shard(shard: int, name: str) -> str:
    return f"tc:{{s{shard}}}:{name}"


def in_chat(chat_id: int, name: str) -> str:
    return in_shard(shard_of(chat_id), f"chat:{chat_id}:{name}")


def imported(chat_id: int) -> str:
    return in_chat(chat_id, "imported")


def file_uses(shard: int) -> str:
    return in_shard(shard, "file_uses")


def orphans(shard: int) -> str:
    return in_shard(shard, "orphans")


def feed(shard: int) -> str:
    return in_shard(shard, "feed")


def owned_by_chat(chat_id: int) -> list[str]:
    prefix = in_chat(chat_id, "")
    return [prefix + name for name in ChatKeys._fields[:-3]]


@lru_cache(maxsize=4096)
def chat(chat_id: int) -> ChatKeys:
    shard = shard_of(chat_id)
    return ChatKeys._make([*owned_by_chat(chat_id), file_uses(shard), orphans(shard), feed(shard)])


def of_user(user_id: int, name: str) -> str:
    return f"tc:user:{{u{user_id}}}:{name}"


def lock(name: str) -> str:
    return f"tc:lock:{name}"


def rate(name: str, subject: object) -> str:
    return f"tc:rate:{name}:{subject}"
