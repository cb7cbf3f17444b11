"""Marking everything as read. What that replaces goes to the caller, signed, to undo it with."""

from django.core import signing
from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.history import read_marks
from chat.history.read_marks import Before
from chat.identity.actor import Actor
from chat.rooms import access
from chat.unread.actions import announce_change, announce_read

UNDO_SECONDS = 3600


def read_all(actor: Actor) -> str:
    replaced = read_marks.read_all(actor.id, access.readable_chat_ids(actor.id))
    announce_read(actor, {chat_id: before.last_seq for chat_id, before in replaced.items()})
    announce_change(actor, None)
    return _signer(actor).sign_object(list(replaced.items()), compress=True)


def undo(actor: Actor, ticket: str) -> None:
    try:
        replaced = _signer(actor).unsign_object(ticket, max_age=UNDO_SECONDS)
    except signing.BadSignature:
        raise Invalid(_("This can no longer be undone."), code="cannot_undo") from None
    read_marks.undo_read_all(actor.id, {chat_id: Before(*before) for chat_id, before in replaced})
    announce_change(actor, None)


def _signer(actor: Actor) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"read-all:{actor.id}")
