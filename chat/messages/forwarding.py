"""Forwarding. It refers to the original and copies none of it, so what has gone is gone."""

from django.utils.translation import gettext as _

from chat.errors import Forbidden
from chat.history.read import Entry
from chat.history.record import Body, Kind
from chat.history.rewrite import message_gone
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.actions import post
from chat.messages.compose import compose


def forward(
    actor: Actor, chat_id: int, seq: int, *, to_chat_id: int, comment: str, client_id: str
) -> Entry:
    """It shows the original to everybody in the other chat."""
    original = reading.entry(actor, chat_id, seq).record
    if original.kind == Kind.DELETED:
        raise message_gone()
    if original.kind == Kind.NOTICE:
        raise Forbidden(_("A notice cannot be forwarded."))
    body = compose(actor, to_chat_id, comment) if comment.strip() else Body()
    passed_on = None if original.body.text.strip() else original.body.forward
    body.forward = passed_on or (chat_id, seq)
    return post(actor, to_chat_id, body, client_id=client_id)
