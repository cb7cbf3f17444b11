"""A channel's invite links: one Redis hash, from a link's secret to its terms."""

import msgspec

from chat.storage import keys
from chat.storage.client import redis


class Terms(msgspec.Struct, tag_field="version", tag=1):
    # A membership and not a user, so that a link stays dead if its maker leaves and comes back.
    membership_id: int
    created_ms: int
    expires_ms: int | None


_decode = msgspec.msgpack.Decoder(Terms).decode


def add(chat_id: int, secret: str, terms: Terms) -> None:
    redis().execute_command("HSET", _key(chat_id), secret, msgspec.msgpack.encode(terms))


def of_chat(chat_id: int) -> dict[str, Terms]:
    stored: dict[bytes, bytes] = redis().execute_command("HGETALL", _key(chat_id))
    return {secret.decode(): _decode(terms) for secret, terms in stored.items()}


def remove(chat_id: int, *secrets: str) -> None:
    if secrets:
        redis().hdel(_key(chat_id), *secrets)


def remove_all(chat_id: int) -> None:
    redis().delete(_key(chat_id))


def _key(chat_id: int) -> str:
    return keys.in_chat(chat_id, "invite_links")
