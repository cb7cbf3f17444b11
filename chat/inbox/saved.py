"""Messages saved for later. Each is a reference, which goes when its message does."""

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Conflict
from chat.history import read
from chat.history.read import Entry, Place
from chat.history.record import Kind
from chat.history.rewrite import message_gone
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.expiry import first_expiry
from chat.messages.present import Message, present_at
from chat.models import SavedItem
from chat.rooms import access
from chat.storage import events

MAX_SAVED = 500


class SavedMessages(TypedDict):
    messages: list[Message]
    expires_at: str | None


def save(actor: Actor, chat_id: int, seq: int) -> None:
    member = access.membership(actor, chat_id)
    if reading.entry(actor, chat_id, seq).record.kind == Kind.DELETED:
        raise message_gone()
    others = SavedItem.objects.filter(member__user=actor.id).exclude(member=member, seq=seq)
    if others.count() >= MAX_SAVED and len(_remaining(actor)) >= MAX_SAVED:
        text = _("You have %(limit)d messages saved for later, which is the limit.")
        raise Conflict(text % {"limit": MAX_SAVED}, code="too_many_saved")
    SavedItem.objects.get_or_create(member=member, seq=seq)
    _announce(actor, chat_id, seq, saved=True)


def unsave(actor: Actor, chat_id: int, seq: int) -> None:
    access.membership(actor, chat_id).saved_items.filter(seq=seq).delete()
    _announce(actor, chat_id, seq, saved=False)


def saved(actor: Actor) -> SavedMessages:
    """The one saved last comes first."""
    entries = _remaining(actor)
    messages = list(present_at(entries).values())
    return SavedMessages(messages=messages, expires_at=first_expiry(entries))


def _remaining(actor: Actor) -> dict[Place, Entry]:
    """Also forgets those whose message has gone."""
    readable = access.readable_chat_ids(actor.id)
    items = SavedItem.objects.filter(member__user=actor.id, member__chat__in=readable)
    rows = items.order_by("-pk").values_list("pk", "member__chat", "seq")
    ids = {Place(chat_id, seq): item_id for item_id, chat_id, seq in rows}
    entries = read.pick_at(ids)
    left = {p: entries[p] for p in ids if p in entries and entries[p].record.kind != Kind.DELETED}
    if gone := [item_id for place, item_id in ids.items() if place not in left]:
        SavedItem.objects.filter(pk__in=gone).delete()
    return left


def _announce(actor: Actor, chat_id: int, seq: int, *, saved: bool) -> None:
    event = {"type": "saved_changed", "chat_id": chat_id, "seq": seq, "saved": saved}
    events.tell_user(actor.id, event)
