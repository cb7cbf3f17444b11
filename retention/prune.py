"""Applies the rule to a batch of chats."""

from collections.abc import Collection
from typing import NamedTuple

from chat.history.trim import Cut, trim_many
from retention import measure, plan, settle
from retention.archive.write import Archive
from retention.plan import Failures, Plan
from retention.rule import Rule

# A chat whose rule keeps changing is left for the next run.
ATTEMPTS = 3


class Options(NamedTuple):
    dry_run: bool = False
    skip_grace: bool = False
    archive: Archive | None = None


class Pruned(NamedTuple):
    chat_id: int
    removed: int
    rule: Rule


class Report:
    def __init__(self) -> None:
        self.chats = 0
        self.pruned: list[Pruned] = []
        # When each chat's grace period ends.
        self.waiting: dict[int, int] = {}
        self.failures: Failures = {}

    @property
    def removed(self) -> int:
        return sum(one.removed for one in self.pruned)

    def add(self, other: "Report") -> None:
        self.chats += other.chats
        self.pruned += other.pruned
        self.waiting |= other.waiting
        self.failures |= other.failures


def prune(chat_ids: Collection[int], options: Options) -> Report:
    report = Report()
    report.chats = len(chat_ids)
    for _ in range(ATTEMPTS):
        _attempt(chat_ids, options, report)
        if not (chat_ids := settle.take_refused(report.failures)):
            break
    return report


def _attempt(chat_ids: Collection[int], options: Options, report: Report) -> None:
    failures = report.failures
    plans = plan.make(chat_ids, failures)
    if options.skip_grace:
        plans = [one.without_grace() if one.standing.coming else one for one in plans]
    if not options.dry_run:
        # Grace periods end here, and here a change is noticed whose signal a crash swallowed.
        outdated = [one for one in plans if not one.is_stored]
        plans = [one for one in plans if one.is_stored] + settle.store(outdated, failures)

    counts = measure.removals(plans, failures)
    due = [one for one in plans if counts.get(one.chat_id)]
    if not options.dry_run:
        counts = _remove(due, counts, options.archive, failures)
    report.pruned += [
        Pruned(one.chat_id, counts[one.chat_id], one.standing.rule)
        for one in due
        if counts.get(one.chat_id)
    ]
    report.waiting |= {
        one.chat_id: one.standing.coming_at_ms for one in plans if one.standing.coming
    }


def _remove(
    due: list[Plan], counts: dict[int, int], archive: Archive | None, failures: Failures
) -> dict[int, int]:
    cuts = [
        Cut(one.chat_id, one.state.first_stored + counts[one.chat_id], one.state.rule_version)
        for one in due
    ]
    if archive:
        archive.save({one.chat_id: one.state.first_stored for one in due}, cuts, failures)
    outcomes = trim_many(cut for cut in cuts if cut.chat_id not in failures)
    failures |= {chat_id: one.error for chat_id, one in outcomes.items() if one.error}
    return {chat_id: one.removed for chat_id, one in outcomes.items()}
