from django.utils.translation import gettext as _

from chat.errors import Conflict, Invalid
from delayed.store import reading
from delayed.store.entry import ScheduleEntry

MAX_PER_PERSON = 1000
MAX_AHEAD_DAYS = 3653


def require_allowance(author_id: int) -> None:
    if reading.count(author_id) >= MAX_PER_PERSON:
        message = _(
            "You have %(limit)d scheduled messages, which is the limit. Send or cancel some first."
        )
        raise Conflict(message % {"limit": MAX_PER_PERSON}, code="too_many_scheduled")


def require_urgent_once(entry: ScheduleEntry) -> None:
    """A series would get around the limit on urgent messages."""
    if entry.body.urgent and entry.series:
        raise Invalid(_("An urgent message cannot repeat."), code="bad_repeat")


def require_within_reach(due_ms: int, now_ms: int) -> None:
    if due_ms < now_ms:
        raise Invalid(_("That time is in the past. Choose a later one."), code="time_in_past")
    if due_ms > now_ms + MAX_AHEAD_DAYS * 86_400_000:
        raise Invalid(_("A message can be scheduled at most ten years ahead."), code="time_too_far")
