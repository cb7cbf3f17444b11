"""Finds the caller's entry, or says what has become of it."""

from django.utils.translation import gettext as _

from chat.errors import Conflict, NotFound, TidechatError
from chat.identity.actor import Actor
from delayed import sent, stale_reminders
from delayed.store import reading
from delayed.store.entry import ScheduleEntry


def own_entries(actor: Actor, chat_id: int | None = None) -> list[ScheduleEntry]:
    return stale_reminders.drop_from(reading.of_author(actor.id, chat_id))


def own_entry(actor: Actor, entry_id: str, version: int | None = None) -> ScheduleEntry:
    """`version` is the one that the caller saw, if it cares which occurrence it acts on."""
    entry = reading.one(actor.id, entry_id)
    if entry is None or not stale_reminders.drop_from([entry]):
        if sent.was_sent(actor.id, entry_id):
            raise _already_sent()
        raise _unknown()
    if version is not None and version != entry.version:
        raise overtaken(entry, version)
    return entry


def overtaken(entry: ScheduleEntry, version: int | None = None) -> TidechatError:
    """For a change that lost a race."""
    if sent.was_sent(entry.author_id, entry.id, entry.version if version is None else version):
        return _already_sent()
    if reading.one(entry.author_id, entry.id) is None:
        return _unknown()
    return Conflict(_("This scheduled message has just changed. Look at it again."), code="changed")


def _already_sent() -> Conflict:
    return Conflict(_("Too late: this message has already been sent."), code="already_sent")


def _unknown() -> NotFound:
    message = _("There is no such scheduled message. It may have been cancelled.")
    return NotFound(message, code="unknown_delayed")
