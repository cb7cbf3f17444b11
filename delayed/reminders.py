"""Reminders about a message, delivered to one's saved messages."""

from datetime import datetime

from django.utils.translation import gettext as _

from chat.history.record import Body, Kind
from chat.history.rewrite import message_gone
from chat.identity.actor import Actor
from chat.inbox import listing as inbox
from chat.messages import reading
from chat.messages.notices import as_text
from chat.messages.present import present_one
from chat.rooms.actions import saved_chat
from delayed.actions import schedule_body
from delayed.stale_reminders import reminded_of
from delayed.store import client_ids
from delayed.store.entry import ScheduleEntry


def remind(
    actor: Actor,
    chat_id: int,
    seq: int,
    send_at: datetime | str,
    client_id: str | None = None,
    *,
    unless_reply: bool = False,
) -> ScheduleEntry:
    """It links to the message and copies none of it, so what is deleted or pruned stays gone."""
    saved_id = saved_chat(actor.id).pk
    if earlier := client_ids.entry_of(actor.id, saved_id, client_id):
        return earlier
    message = reading.entry(actor, chat_id, seq)
    if message.record.kind == Kind.DELETED:
        raise message_gone()
    author = present_one(chat_id, message)["author_name"]
    if unless_reply:
        text = _("You were waiting for an answer to [this message](%(link)s).")
    elif author:
        text = _("You asked to be reminded of [this message from %(name)s](%(link)s).")
    else:
        text = _("You asked to be reminded of [this message](%(link)s).")
    body = Body(
        text=text % {"name": as_text(author), "link": f"/chats/{chat_id}?at={seq}"},
        author_name=_("Reminder"),
        extra={"reminder": {"chat_id": chat_id, "seq": seq}},
    )
    return schedule_body(
        actor,
        saved_id,
        body,
        send_at,
        without_author=True,
        client_id=client_id,
        unless_reply=unless_reply,
    )


# The inbox shows a reminder that is due as the message that it is about.
inbox.register("reminder", reminded_of)
