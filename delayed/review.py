"""After a restore, the backup's overdue messages may have gone out already, or gone stale."""

from contextlib import suppress

from delayed.store import sending, writing
from delayed.store.entry import Damaged, Failure, decode
from delayed.store.keys import Shelf, shelves


def hold_overdue() -> int:
    """Takes all that is due off the schedule, until its author sends, moves or cancels it."""
    return sum(_hold(shelf) for shelf in shelves())


def _hold(shelf: Shelf) -> int:
    held = damaged = 0
    while (due := sending.read_due(shelf, passing_over=damaged)).ids:
        entries = []
        for entry_id, stored in sending.read_stored(shelf, due.ids):
            with suppress(Damaged):  # Delivery will report it.
                entries.append(decode(entry_id, stored))
        overdue = [one for one in entries if sending.is_still_due(shelf, one, due.by_ms)]
        held_now = writing.fail(overdue, Failure.HELD)
        held, damaged = held + held_now, damaged + len(due.ids) - held_now
    return held
