"""Messages for one person's open tabs. They are stored nowhere."""

import secrets

import msgspec
from django.core import signing
from django.utils.translation import gettext as _
from msgspec.structs import replace

from chat.errors import Invalid, NotFound
from chat.history import rights
from chat.history.read import Entry
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.messages.present import present_one
from chat.rooms import access
from chat.storage import events
from chat.storage.clock import now_ms
from chat.storage.limits import throttle
from integrations.interactions.origin import Origin
from integrations.slack import layout, timestamps

TICKET_SECONDS = 86400


class Shown(msgspec.Struct, array_like=True):
    """What a click needs to know of it. The browser keeps that, under our signature."""

    origin: Origin
    layout: layout.Layout


def show(origin: Origin, body: Body) -> None:
    """It takes the place of the one that `origin` names, if any."""
    access.require_writer(Actor(origin.bot_id), origin.chat_id)
    if not rights.may_read(origin.chat_id, origin.user_id):
        raise Invalid("That person is not in the chat.", code="user_not_in_channel")
    throttle("ephemeral", origin.bot_id, limit=300, seconds=30)
    origin = replace(origin, seq=0, ephemeral=origin.ephemeral or new_ts())
    message = present_one(
        origin.chat_id, Entry(0, Record(Kind.TEXT, now_ms(), origin.bot_id, body))
    )
    arranged = layout.of(body)
    ticket = ticket_for(origin, arranged) if arranged and arranged.controls else None
    _tell(origin, {"message": message, "ticket": ticket})


def withdraw(origin: Origin) -> None:
    _tell(origin, {"message": None, "ticket": None})


def ticket_for(origin: Origin, arranged: layout.Layout) -> str:
    shown = msgspec.to_builtins(Shown(origin, arranged))
    return _signer(origin.user_id, origin.chat_id).sign_object(shown, compress=True)


def redeem(actor: Actor, chat_id: int, ticket: str) -> Shown:
    try:
        shown = _signer(actor.id, chat_id).unsign_object(ticket, max_age=TICKET_SECONDS)
    except signing.BadSignature:
        raise NotFound(_("This message is too old to answer.")) from None
    return msgspec.convert(shown, Shown)


def new_ts() -> str:
    return timestamps.spell(now_ms(), secrets.randbelow(timestamps.SEQS))


def _tell(origin: Origin, content: dict[str, object]) -> None:
    place = {"chat_id": origin.chat_id, "thread": origin.thread, "id": origin.ephemeral}
    events.tell_user(origin.user_id, {"type": "ephemeral", **place, **content})


def _signer(user_id: int, chat_id: int) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"ephemeral:{user_id}:{chat_id}")
