"""What a person does with a series: pause it, resume it, skip one."""

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.identity.actor import Actor
from chat.rooms import access
from chat.storage.clock import now_ms
from delayed.actions import save
from delayed.lookup import own_entry
from delayed.store.entry import ScheduleEntry


def pause(actor: Actor, entry_id: str, version: int | None = None) -> ScheduleEntry:
    entry = _own_series(actor, entry_id, version)
    return save(entry, entry.revised(paused=True))


def resume(actor: Actor, entry_id: str, version: int | None = None) -> ScheduleEntry:
    """What fell due during the pause is not sent."""
    entry, now = _own_series(actor, entry_id, version), now_ms()
    if entry.status == "pending":
        return entry
    access.require_writer(actor, entry.chat_id)
    resumed = entry.revised() if entry.due_ms > now else _following(entry, now)
    resumed.paused, resumed.failure = False, None
    return save(entry, resumed)


def skip(actor: Actor, entry_id: str, version: int | None = None) -> ScheduleEntry:
    entry = _own_series(actor, entry_id, version)
    if entry.failure:  # Skipping puts it back on the schedule.
        access.require_writer(actor, entry.chat_id)
    return save(entry, _following(entry, now_ms()))


def _own_series(actor: Actor, entry_id: str, version: int | None) -> ScheduleEntry:
    entry = own_entry(actor, entry_id, version)
    if entry.series is None:
        raise Invalid(_("This message does not repeat."), code="not_recurring")
    return entry


def _following(entry: ScheduleEntry, now: int) -> ScheduleEntry:
    following = entry.next_after(now)
    if following is None:
        message = _("This series has no later date. Send it now, edit it or cancel it.")
        raise Invalid(message, code="series_ended")
    return following
