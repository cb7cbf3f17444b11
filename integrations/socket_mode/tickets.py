"""A socket's address holds a ticket that works once, because clients send no token with it."""

import secrets
from typing import NamedTuple

import msgspec

from chat.identity.credentials import Credential
from chat.storage.client import redis
from chat.storage.limits import throttle
from chat.storage.scripts import write_when_full

PATH = "/slack/socket"
SECONDS = 60


class Ticket(NamedTuple):
    credential: Credential
    # The address by which the bot knows the site.
    site: str


def socket_url(ticket: Ticket) -> str:
    throttle("bot-socket", ticket.credential.user_id, limit=60, seconds=60)
    secret = secrets.token_hex(24)
    write_when_full("SET", _key(secret), msgspec.msgpack.encode(ticket), "EX", SECONDS)
    return f"{ticket.site.replace('http', 'ws', 1)}{PATH}?ticket={secret}"


def redeem(secret: str) -> Ticket | None:
    stored = redis().getdel(_key(secret))
    return msgspec.msgpack.decode(stored, type=Ticket) if isinstance(stored, bytes) else None


def _key(secret: str) -> str:
    return f"tc:slack:ticket:{secret}"
