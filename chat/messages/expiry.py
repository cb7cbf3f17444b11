from collections.abc import Mapping

from chat.history.read import Entry, Place
from chat.history.span import Span, spans
from chat.storage.clock import iso


def first_expiry(entries: Mapping[Place, Entry]) -> str | None:
    """When the first of these passes its chat's maximum age, which no event announces."""
    found = spans({place.chat_id: 0 for place in entries})
    times = [
        entry.record.time + max_age * 1000
        for place, entry in entries.items()
        if isinstance(span := found[place.chat_id], Span)
        and (max_age := span.kept_max_age if entry.record.body.kept_by else span.max_age)
    ]
    return iso(min(times)) if times else None
