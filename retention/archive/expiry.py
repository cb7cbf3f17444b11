"""Which archived messages were meant to disappear."""

from chat.history.rule import removed_under
from chat.history.span import span
from chat.storage.clock import now_ms, to_ms
from retention import choices, grace
from retention.archive.read import ArchiveFile
from retention.choices import WhatIf
from retention.models import SitePolicy
from retention.rule import Choices, decide


def first_unexpired(chat_id: int, archives: list[ArchiveFile]) -> int:
    """Below this seq, messages had expired when they were archived, or would have by now."""
    ends = span(chat_id)
    first = ends.first_visible if ends.first_visible > ends.first_stored else 1
    removing = removed_under(chat_id, ends.first_visible)
    age_then = grace.decode(removing).max_age if removing else None
    age_now = ends.max_age or _age_but_for_holds(chat_id)
    for archive in archives:
        header = archive.header
        expired_before = [now_ms() - age_now * 1000] if age_now else []
        if header.expired_below is None and age_then:
            expired_before.append(to_ms(header.archived_at) - age_then * 1000)
        first = max(first, header.expired_below or 0)
        if expired_before:
            old = (seq for seq, one in archive.records().items() if one.time < max(expired_before))
            first = max(first, max(old, default=0) + 1)
    return first


def _age_but_for_holds(chat_id: int) -> int | None:
    """The first restore puts the chat on hold, and that must not let a second bring more."""
    chosen = choices.read([chat_id], WhatIf("lift"))[chat_id]
    if not isinstance(chosen, Choices):
        raise chosen
    return decide(chosen, SitePolicy.current().site._replace(held=False)).bounds.max_age
