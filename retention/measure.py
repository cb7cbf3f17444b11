"""How many messages a rule removes. An age is found by binary search in Redis, never by a scan."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from chat.history.rule import RuleState, Start
from chat.history.span import spans
from retention.grace import ChatRules
from retention.plan import Failures, Plan
from retention.rule import Bounds

# A figure for each chat id. A chat that cannot be read goes into the failures instead.
Measure = Callable[[Sequence[Plan], Failures], dict[int, int]]


class _Question(NamedTuple):
    """What would these rules keep of this chat, at that time?"""

    plan: Plan
    rules: ChatRules
    at_ms: int


def first_kept(plans: Sequence[Plan], failures: Failures) -> dict[int, Start]:
    """Where a prune would cut now."""
    return _answer([_Question(one, one.rules, one.now_ms) for one in plans], failures)


def due(plans: Sequence[Plan], failures: Failures) -> dict[int, int]:
    """What a prune would remove now, with what has expired and is hidden but still stored."""
    ends = first_kept(plans, failures)
    return {
        one.chat_id: 0 if one.rules.current.held else one.state.removed_by_trim(ends[one.chat_id])
        for one in plans
        if one.chat_id in ends
    }


def gone_once_in_force(plans: Sequence[Plan], failures: Failures) -> dict[int, int]:
    """Of the messages that can be read now, those that the latest rule will not keep."""
    return _from(plans, _kept_by_latest(plans, failures), lambda one: one.state.visible)


def at_stake(plans: Sequence[Plan], failures: Failures) -> dict[int, int]:
    """The same, without those that would go by then in any case: what the change itself costs."""
    unchanged = [_Question(one, _without_the_change(one), _in_force_at(one)) for one in plans]
    anyway = _answer(unchanged, failures)
    kept = _kept_by_latest(plans, failures)
    return _from(plans, kept, lambda one: Start(*map(max, anyway[one.chat_id], one.state.visible)))


def spared(plans: Sequence[Plan], failures: Failures) -> dict[int, int]:
    """The kept messages that the latest rule would otherwise remove, or has passed already."""
    ends = _kept_by_latest(plans, failures)
    return {
        one.chat_id: one.state.kept_between(end.kept_seq, end.seq)
        for one in plans
        if (end := ends.get(one.chat_id))
    }


def of_one(measure: Measure, plan: Plan) -> int:
    failures: Failures = {}
    figures = measure([plan], failures)
    if failures:
        raise failures[plan.chat_id]
    return figures[plan.chat_id]


def _from(
    plans: Sequence[Plan], ends: Mapping[int, Start], start_of: Callable[[Plan], Start]
) -> dict[int, int]:
    return {
        one.chat_id: one.state.messages_between(start_of(one), ends[one.chat_id])
        for one in plans
        if one.chat_id in ends
    }


def _in_force_at(plan: Plan) -> int:
    return max(plan.rules.coming_at_ms, plan.now_ms)


def _kept_by_latest(plans: Sequence[Plan], failures: Failures) -> dict[int, Start]:
    questions = [_Question(one, ChatRules(one.rules.latest), _in_force_at(one)) for one in plans]
    return _answer(questions, failures)


def _without_the_change(plan: Plan) -> ChatRules:
    old, new = plan.before.current, plan.rules.latest
    # What only a prune by hand would have taken is a loss too, if it will now go by itself.
    goes_by_itself = new.unattended.bounds.stricter_than(old.unattended.bounds)
    return ChatRules(old.unattended if goes_by_itself else old)


def _answer(questions: Sequence[_Question], failures: Failures) -> dict[int, Start]:
    found = _search_ages(questions, failures)
    return {
        plan.chat_id: _first_kept(plan.state, rules, found.get(plan.chat_id, {}))
        for plan, rules, _ in questions
        if plan.chat_id not in failures
    }


def _first_kept(state: RuleState, rules: ChatRules, first_within: Mapping[int, int]) -> Start:
    if rules.current.held:
        return state.stored
    first = min(_first_kept_by(bounds, state, first_within) for bounds in rules.bounds)
    first = max(first, state.first_visible)
    if not state.kept_seqs:
        return Start(first)
    ceiling = min(_first_kept_by(bounds, state, first_within) for bounds in rules.ceilings)
    return Start(first, min(max(ceiling, state.first_visible_kept), first))


def _first_kept_by(bounds: Bounds, state: RuleState, first_within: Mapping[int, int]) -> int:
    first = state.first_of_newest(bounds.count_) if bounds.count_ else 0
    if bounds.age:
        first = max(first, first_within[bounds.age])
    if bounds.min_age:
        first = min(first, first_within[bounds.min_age])
    return min(first, state.first_of_newest(bounds.min_count))


def _search_ages(questions: Sequence[_Question], failures: Failures) -> dict[int, dict[int, int]]:
    """For each chat and each age in its bounds, the first seq that is not older."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    # `spans` takes one time for each chat, and a chat can have several ages.
    rounds: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for plan, rules, at_ms in questions:
        bounds = rules.bounds + rules.ceilings if plan.state.kept_seqs else rules.bounds
        ages = {age for one in bounds for age in (one.age, one.min_age) if age}
        if plan.state.max_age in ages and at_ms == plan.now_ms and not plan.state.kept_seqs:
            ages.remove(plan.state.max_age)  # Reading the state has searched for this one.
            found[plan.chat_id][plan.state.max_age] = plan.state.first_visible
        for number, age in enumerate(ages):
            rounds[number].append((plan.chat_id, age, at_ms - age * 1000))

    for asked in rounds.values():
        answers = spans({chat_id: since for chat_id, _, since in asked})
        for chat_id, age, _ in asked:
            if isinstance(span := answers[chat_id], Exception):
                failures[chat_id] = span
            else:
                found[chat_id][age] = span.first_since
    return found
