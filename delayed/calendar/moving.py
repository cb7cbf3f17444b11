"""Moving a scheduled message, one occurrence of a series, or a series from one occurrence on."""

from datetime import datetime
from itertools import chain, takewhile
from typing import Literal
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from msgspec.structs import replace

from chat.errors import Conflict
from chat.identity.actor import Actor
from chat.models import UserSettings
from chat.rooms import access
from chat.storage.clock import iso, now_ms, to_ms
from delayed import actions, limits, updates
from delayed.calendar import rules
from delayed.lookup import overtaken, own_entry
from delayed.store import writing
from delayed.store.entry import ScheduleEntry
from delayed.times.series import Series, begin
from delayed.times.zones import ceil_ms, resolve, wall_clock

Scope = Literal["one", "following"]


def move(
    actor: Actor,
    entry_id: str,
    *,
    to: datetime,
    occurrence: datetime | None = None,
    scope: Scope = "one",
    version: int | None = None,
) -> ScheduleEntry:
    """Gives the entry that is due at the new time. What stays of a series keeps its id."""
    entry = own_entry(actor, entry_id, version)
    access.require_writer(actor, entry.chat_id)
    due_ms = _instant(to, UserSettings.of(actor.id).zone)
    limits.require_within_reach(due_ms, now_ms())
    if entry.series is None:
        field = "latest" if entry.awaits and entry.awaits.when == "online" else "send_at"
        return actions.edit(actor, entry_id, version=entry.version, **{field: iso(due_ms)})
    if entry.status != "pending":
        raise Conflict(_("This series is not running. Resume it first."), code="not_running")

    chosen = _occurrence(entry, entry.series, occurrence)
    moved = entry.revised(due_ms=due_ms, series=None)
    if scope == "following":
        moved.series = _from_on(chosen, due_ms)
    rest = _rest(entry, entry.series, chosen, scope)
    if rest is None:
        return actions.save(entry, moved)
    limits.require_allowance(actor.id)
    added = writing.split(entry, rest, moved)
    if added is None:
        raise overtaken(entry)
    updates.announce([entry])
    return added


def _instant(moment: datetime, zone: ZoneInfo) -> int:
    """A calendar has one place for a time that happens twice. It means the first."""
    first, second = (moment.replace(tzinfo=moment.tzinfo or zone, fold=fold) for fold in (0, 1))
    return ceil_ms(first) if ceil_ms(first) < ceil_ms(second) else resolve(moment, zone)


def _occurrence(entry: ScheduleEntry, series: Series, due: datetime | None) -> Series:
    if due is None or (due_ms := to_ms(due)) == entry.due_ms:
        return series
    limits.require_within_reach(due_ms, now_ms())
    *_earlier, found = chain([series], takewhile(lambda one: one.due_ms <= due_ms, series.later()))
    if found.due_ms != due_ms:
        raise Conflict(_("This series has nothing at that time."), code="changed")
    return found


def _from_on(chosen: Series, due_ms: int) -> Series:
    """It stays in its own zone, and does not start its COUNT again."""
    zone = ZoneInfo(chosen.zone)
    day = wall_clock(due_ms, zone).date()
    series, _due_ms = begin(rules.moved_to(chosen, day), due_ms, zone)
    skipped = tuple(one + (day - chosen.local.date()) for one in chosen.skipped)
    return replace(series, number=chosen.number, skipped=skipped)


def _rest(
    entry: ScheduleEntry, series: Series, chosen: Series, scope: Scope
) -> ScheduleEntry | None:
    if chosen is series:
        return entry.next_after(entry.due_ms) if scope == "one" else None
    if scope == "one":
        return entry.revised(series=replace(series, skipped=(*series.skipped, chosen.local.date())))
    return entry.revised(series=replace(series, rule=rules.ending_before(chosen)))
