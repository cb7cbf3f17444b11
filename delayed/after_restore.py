"""After a restore, the backup's overdue messages may have gone out already, or gone stale."""

from contextlib import suppress
from itertools import chain

from delayed.store import reading, sending, writing
from delayed.store.entry import Damaged, Failure, decode
from delayed.store.keys import ShardKeys, all_shards


def hold_overdue() -> int:
    """Takes all that is due off the schedule, until its author sends, moves or cancels it."""
    # What waited for somebody to come online may have been due at any moment.
    waiting = reading.pick_anywhere(chain(*reading.waiting_for_online().values()))
    held = writing.fail([one for one in waiting if one.waits_for_online], Failure.HELD)
    return held + sum(_hold(shard) for shard in all_shards())


def _hold(shard: ShardKeys) -> int:
    held = damaged = 0
    while batch := sending.read_due(shard, passing_over=damaged).stored:
        overdue = []
        for entry_id, stored in batch.items():
            with suppress(Damaged):  # Delivery will report it.
                overdue.append(decode(entry_id, stored))
        held += writing.fail(overdue, Failure.HELD)
        damaged += len(batch) - len(overdue)
    return held
