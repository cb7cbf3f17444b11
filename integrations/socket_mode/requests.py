"""A command or a click, passed to whichever process has the bot's socket, and its answer.

Unlike an event, it is never sent twice or late: somebody is waiting, and is told if it fails.
"""

import json
import secrets

import msgspec
from django.utils.translation import gettext as _

from chat.errors import Conflict
from chat.identity import people
from chat.identity.credentials import Credential
from chat.storage import events, keys
from chat.storage.client import redis
from chat.storage.scripts import Script
from integrations.slack.controls import Json
from integrations.slack.payload import read_json

CONNECTED = Script("integrations/socket_mode/lua/connected.lua", "write_when_full")
HAND = Script("integrations/socket_mode/lua/hand.lua", "write_when_full")

PREFIX = "request-"
ANSWER_SECONDS, ALIVE_SECONDS = 5, 30


def site_for(bot_id: int) -> str:
    """The address by which a connected bot knows the site. A person's may not work for it."""
    for connection in redis().execute_command("ZRANGE", _key(bot_id, "connections"), -1, -1):
        return str(connection.decode().partition(" ")[2])
    text = _("%(name)s is not connected, so nothing was done. Try again later.")
    raise Conflict(text % {"name": _name(bot_id)}, code="bot_away")


def ask(bot_id: int, kind: str, payload: Json) -> Json:
    """What the bot's acknowledgement brought, which is often nothing."""
    request_id = PREFIX + secrets.token_hex(12)
    envelope = {"type": kind, "envelope_id": request_id, "accepts_response_payload": True}
    request = msgspec.json.encode(envelope | {"payload": payload})
    HAND([_key(bot_id, "requests")], [request, ANSWER_SECONDS])
    events.tell_user(bot_id, {"type": "bot_asked"})
    # A second at a time, which stays within the connection's own timeout.
    for _second in range(ANSWER_SECONDS):
        if answered := redis().execute_command("BLPOP", _key(bot_id, request_id), 1):
            return read_json(answered[1])
    redis().execute_command("LREM", _key(bot_id, "requests"), 1, request)
    text = _("%(name)s did not answer in time. See whether it has acted before you try again.")
    raise Conflict(text % {"name": _name(bot_id)}, code="bot_silent")


def take(bot_id: int) -> list[str]:
    waiting: list[bytes] | None = redis().execute_command("LPOP", _key(bot_id, "requests"), 100)
    return [request.decode() for request in waiting or []]


def answer(bot_id: int, request_id: str, payload: object) -> None:
    content = payload if isinstance(payload, dict) else {"text": payload} if payload else {}
    HAND([_key(bot_id, request_id)], [json.dumps(content), ANSWER_SECONDS])


def keep_alive(credential: Credential, connection: str) -> int:
    """How many connections the bot has. One is named by a word of its own, and then its site."""
    return int(CONNECTED([_connections(credential)], [connection, ALIVE_SECONDS]))


def hang_up(credential: Credential, connection: str) -> None:
    redis().zrem(_connections(credential), connection)


def _connections(credential: Credential) -> str:
    """One that may only read is never asked, because answering would post."""
    return _key(credential.user_id, "readers" if credential.read_only else "connections")


def _name(bot_id: int) -> str:
    bot = people.by_id([bot_id]).get(bot_id)
    return bot["name"] if bot else _("The bot")


def _key(bot_id: int, name: str) -> str:
    return keys.of_user(bot_id, f"slack:{name}")
