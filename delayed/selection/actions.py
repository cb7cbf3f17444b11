"""One action on several entries. Each succeeds or is refused on its own."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from chat.errors import Invalid, TidechatError
from chat.identity.actor import Actor
from chat.storage.clock import from_ms
from delayed import timing
from delayed.store import reading
from delayed.store.entry import ScheduleEntry


class Results(NamedTuple):
    done: list[ScheduleEntry]
    refused: dict[str, TidechatError]


def apply(
    actor: Actor,
    entry_ids: Sequence[str],
    versions: Mapping[str, int],
    action: Callable[..., ScheduleEntry],
) -> Results:
    """In due order, whatever order they were selected in."""
    places = {entry.id: place for place, entry in enumerate(reading.of_author(actor.id))}
    results = Results(done=[], refused={})
    for entry_id in sorted(dict.fromkeys(entry_ids), key=lambda one: places.get(one, -1)):
        try:
            results.done.append(action(actor, entry_id, version=versions.get(entry_id)))
        except TidechatError as error:
            results.refused[entry_id] = error
    return results


def common_time(actor: Actor, send_at: str | None) -> datetime:
    """Read once, so that "in an hour" is the same instant for all."""
    if send_at is None:
        raise Invalid(_("Moving messages needs a `send_at`."))
    planned = timing.plan(actor.id, send_at, None)
    if planned.series:
        raise Invalid(_("Several messages can be moved to one time, but not to a series."))
    return from_ms(planned.due_ms)
