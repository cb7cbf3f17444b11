"""Reminders about a message, delivered to one's saved messages."""

from datetime import datetime

from django.utils.translation import gettext as _

from chat.history.record import Body
from chat.identity.actor import Actor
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
