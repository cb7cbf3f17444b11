"""Imported history is not news."""

from collections.abc import Iterable

from chat.storage import keys
from chat.storage.client import redis
from chat.unread.marks import MARK_READ


def skip_imported(chat_id: int, runs: Iterable[range]) -> None:
    """Moves read marks past imported runs of seqs, but never past something said here."""
    ordered = sorted(runs, key=lambda run: run.start)
    calls = []
    for user_id, stored in redis().hscan_iter(keys.chat(chat_id).read):
        mark = int(stored)
        for run in ordered:
            if mark + 1 in run:
                mark = run[-1]
        if mark != int(stored):
            calls.append((keys.chat(chat_id), [chat_id, user_id, mark]))
    MARK_READ.attempt_many(calls)  # It refuses only those who have left meanwhile.
