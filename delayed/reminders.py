"""Reminders about a message, delivered to one's saved messages."""

from datetime import datetime

from django.utils.translation import gettext as _

from chat.history.read import Place
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.inbox import listing as inbox
from chat.messages import reading
from chat.messages.notices import as_text
from chat.messages.present import present_one
from chat.rooms.actions import saved_chat
from delayed.actions import schedule_body
from delayed.store.entry import ScheduleEntry


def remind(actor: Actor, chat_id: int, seq: int, send_at: datetime | str) -> ScheduleEntry:
    """It links to the message and copies none of it, so what is deleted or pruned stays gone."""
    author = present_one(chat_id, reading.entry(actor, chat_id, seq))["author_name"]
    if author:
        text = _("You asked to be reminded of [this message from %(name)s](%(link)s).")
    else:
        text = _("You asked to be reminded of [this message](%(link)s).")
    body = Body(
        text=text % {"name": as_text(author), "link": f"/chats/{chat_id}?at={seq}"},
        author_name=_("Reminder"),
        extra={"reminder": {"chat_id": chat_id, "seq": seq}},
    )
    return schedule_body(actor, saved_chat(actor.id).pk, body, send_at, without_author=True)


def _reminded_of(body: Body) -> Place | None:
    """For the inbox, which shows a reminder that is due as the message that it is about."""
    match body.extra.get("reminder"):
        case {"chat_id": int(chat_id), "seq": int(seq)}:
            return Place(chat_id, seq)
    return None


inbox.register("reminder", _reminded_of)
