"""Routes for delayed messages.

Those that change one take `?version=`, and answer 409 if the entry has moved on from it.
"""

from functools import partial
from typing import Annotated
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from ninja import Router
from pydantic import Field

from chat.models import UserSettings
from chat.rooms import listing
from chat.schemas import ApiRequest, Id, json_response
from chat.storage.clock import iso, now_ms
from delayed import (
    actions,
    editing,
    present,
    recurring,
    reminders,
    schemas,
    sent,
    timing,
)
from delayed.lookup import own_entries, own_entry
from delayed.present import Delayed
from delayed.store import reading
from delayed.times.presets import presets
from delayed.times.wording import describe

router = Router(tags=["Delayed messages"])

Limit = Annotated[int, Field(ge=1, le=1000)]


@router.post("/delayed", response=Delayed)
def schedule_message(request: ApiRequest, data: schemas.NewDelayed) -> Delayed:
    return present.scheduled(actions.schedule(request.auth, **data.model_dump()))


@router.get("/delayed", response=schemas.DelayedList)
def list_delayed(request: ApiRequest, chat_id: Id | None = None) -> HttpResponse:
    """The caller's pending, paused and failed messages, in due order."""
    listed = present.listed(own_entries(request.auth, chat_id))
    return json_response(schemas.DelayedList(delayed=listed))


@router.get("/delayed/counts", response=schemas.DelayedCounts)
def count_delayed(request: ApiRequest) -> schemas.DelayedCounts:
    count = partial(reading.count, request.auth.id)
    return {"total": count(), "failed": count(only_failed=True)}


@router.get("/delayed/sent", response=schemas.SentList)
def list_sent(request: ApiRequest, limit: Limit = 50) -> schemas.SentList:
    """The caller's delayed messages that have gone out, newest first."""
    rows = sent.latest(request.auth.id, limit + 1)
    return {"sent": present.sent(request.auth, rows[:limit]), "more": len(rows) > limit}


@router.get("/delayed/presets", response=schemas.Presets)
def list_presets(request: ApiRequest, chat_id: Id | None = None) -> schemas.Presets:
    """A direct chat adds `their_morning`, if the other person's time zone is known."""
    peer = listing.one_chat(request.auth, chat_id)["peer"] if chat_id else None
    their_zone = ZoneInfo(peer["time_zone"]) if peer and peer["time_zone"] else None
    offered = presets(now_ms(), UserSettings.of(request.auth.id).zone, their_zone)
    return {"presets": {name: iso(due_ms) for name, due_ms in offered.items()}}


@router.post("/delayed/preview", response=schemas.TimePreview)
def preview_time(request: ApiRequest, data: schemas.TimeInChat) -> schemas.TimePreview:
    """When a message would go. Nothing is stored."""
    planned = timing.plan(request.auth.id, **data.model_dump())
    series = planned.series
    return {
        "send_at": iso(planned.due_ms),
        "upcoming": [iso(due) for due in planned.upcoming],
        "repeat": series.rule if series else None,
        "repeat_text": describe(series.rule, series.zone) if series else None,
        "time_zone": series.zone if series else None,
    }


@router.post("/delayed/reminders", response=Delayed)
def schedule_reminder(request: ApiRequest, data: schemas.NewReminder) -> Delayed:
    """A link to the message, delivered to the caller's saved messages."""
    return present.scheduled(reminders.remind(request.auth, **data.model_dump()))


@router.get("/delayed/{entry_id}", response=Delayed)
def get_delayed(request: ApiRequest, entry_id: str) -> Delayed:
    return present.delayed(own_entry(request.auth, entry_id))


@router.patch("/delayed/{entry_id}", response=Delayed)
def edit_delayed(
    request: ApiRequest, entry_id: str, data: schemas.DelayedChanges, version: int | None = None
) -> Delayed:
    """Changes only the fields that are given. A new time puts a failed message back."""
    changes = data.model_dump(exclude_unset=True)
    return present.delayed(actions.edit(request.auth, entry_id, version=version, **changes))


@router.post("/delayed/{entry_id}/preview", response=Delayed)
def preview_edit(request: ApiRequest, entry_id: str, data: schemas.DelayedChanges) -> Delayed:
    """What `PATCH` would make of it. Nothing is stored."""
    changes = data.model_dump(exclude_unset=True)
    return present.delayed(editing.preview(request.auth, entry_id, **changes))


@router.delete("/delayed/{entry_id}", response=Delayed)
def cancel_delayed(request: ApiRequest, entry_id: str, version: int | None = None) -> Delayed:
    """409 `already_sent` if delivery came first."""
    return present.finished(actions.cancel(request.auth, entry_id, version), "cancelled")


@router.post("/delayed/{entry_id}/send", response=Delayed)
def send_delayed_now(request: ApiRequest, entry_id: str, version: int | None = None) -> Delayed:
    """Also retries a failed one. A series sends its next occurrence, and goes on."""
    return present.finished(actions.send_now(request.auth, entry_id, version), "sent")


@router.post("/delayed/{entry_id}/pause", response=Delayed)
def pause_series(request: ApiRequest, entry_id: str, version: int | None = None) -> Delayed:
    return present.delayed(recurring.pause(request.auth, entry_id, version))


@router.post("/delayed/{entry_id}/resume", response=Delayed)
def resume_series(request: ApiRequest, entry_id: str, version: int | None = None) -> Delayed:
    return present.delayed(recurring.resume(request.auth, entry_id, version))


@router.post("/delayed/{entry_id}/skip", response=Delayed)
def skip_occurrence(request: ApiRequest, entry_id: str, version: int | None = None) -> Delayed:
    return present.delayed(recurring.skip(request.auth, entry_id, version))
