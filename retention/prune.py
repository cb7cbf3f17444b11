"""Applies the rule to a batch of chats."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from chat.history.rule import Start
from chat.history.trim import Cut, trim_many
from retention import measure, plan, refresh, signals
from retention.archive.write import Archive
from retention.plan import Failures, Plan
from retention.rule import Rule

# A chat whose rule keeps changing is left for the next run.
ATTEMPTS = 3


class Options(NamedTuple):
    dry_run: bool = False
    skip_grace: bool = False
    archive: Archive | None = None
    # The hourly run, which a chat has to have been warned of.
    scheduled: bool = False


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
    left = chat_ids
    for _ in range(ATTEMPTS):
        _attempt(left, options, report)
        if not (left := refresh.take_refused(report.failures)):
            break
    if not options.dry_run:
        signals.pruned.send(None, chat_ids=set(chat_ids) - report.failures.keys())
    return report


def _attempt(chat_ids: Collection[int], options: Options, report: Report) -> None:
    failures = report.failures
    plans = plan.make(chat_ids, failures)
    if options.skip_grace:
        plans = [one.without_grace() if one.rules.coming else one for one in plans]
    if not options.dry_run:
        # Grace periods end here, and here a change is noticed whose signal a crash swallowed.
        outdated = [one for one in plans if not one.is_stored]
        plans = [one for one in plans if one.is_stored] + refresh.store(outdated, failures)
    report.waiting |= {
        one.chat_id: one.rules.coming_at_ms
        for one in plans
        if one.rules.coming and (options.scheduled or not one.rules.only_hourly_pruning_waits)
    }
    if options.scheduled:
        plans = [one._replace(rules=one.rules.unattended) for one in plans]

    ends = measure.first_kept(plans, failures)
    due = [one for one in plans if one.chat_id in ends and _is_due(one, ends[one.chat_id])]
    if not options.dry_run:
        ends = _cut(due, ends, options.archive, failures)
    for one in due:
        if one.chat_id in ends and (removed := one.state.removed_by_trim(ends[one.chat_id])):
            report.pruned.append(Pruned(one.chat_id, removed, one.rules.current))


def _is_due(one: Plan, end: Start) -> bool:
    state = one.state
    if end.seq > state.first_stored:
        return True
    return state.removed_by_trim(end) > 0 and not one.rules.current.held


def _cut(
    due: list[Plan], ends: Mapping[int, Start], archive: Archive | None, failures: Failures
) -> dict[int, Start]:
    """Returns how far it got in each chat that it has trimmed."""
    states = {one.chat_id: one.state for one in due}
    cuts = [
        Cut(id_, ends[id_].seq, state.rule_version, ends[id_].kept_seq)
        for id_, state in states.items()
    ]
    if archive:
        archive.save(states, cuts, failures)
    outcomes = trim_many(cut for cut in cuts if cut.chat_id not in failures)
    failures |= {id_: one.error for id_, one in outcomes.items() if one.error}
    return {
        id_: Start(seq := states[id_].first_stored + removed, min(seq, ends[id_].kept_seq))
        for id_, (removed, error) in outcomes.items()
        if removed or not error
    }
