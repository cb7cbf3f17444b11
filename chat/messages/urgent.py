"""An urgent message rings outside working hours, so each person has only a few."""

from math import ceil

from django.utils.translation import gettext as _

from chat.errors import RateLimited
from chat.history.append import sent_seq
from chat.identity.actor import Actor
from chat.rooms import access
from chat.storage.limits import throttle

PER_HOUR = 10


def count_urgent(actor: Actor, chat_id: int, client_id: str = "") -> None:
    """One that the chat would refuse, or that has been stored already, does not count."""
    access.require_writer(actor, chat_id)
    if client_id and sent_seq(chat_id, actor.id, client_id):
        return
    try:
        throttle("urgent", actor.id, limit=PER_HOUR, seconds=3600)
    except RateLimited as refusal:
        text = _(
            "You can send %(limit)d urgent messages an hour. "
            "Send this one as usual, or wait %(minutes)d min."
        )
        wait = refusal.retry_after
        text %= {"limit": PER_HOUR, "minutes": ceil(wait / 60)}
        raise RateLimited(text, retry_after=wait, code="too_many_urgent") from None
