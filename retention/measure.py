"""How many records a plan removes. An age is found by binary search in Redis, never by a scan."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from chat.history.span import spans
from retention.plan import Failures, Plan
from retention.rule import Bounds


def removals(plans: Sequence[Plan], failures: Failures) -> dict[int, int]:
    """By chat id. Records that have expired, and are hidden but still stored, are counted."""
    found = _search_ages(plans, failures)
    return {
        plan.chat_id: _first_kept(plan, found.get(plan.chat_id, {})) - plan.state.first_stored
        for plan in plans
        if plan.chat_id not in failures
    }


def removal(plan: Plan) -> int:
    failures: Failures = {}
    counts = removals([plan], failures)
    if failures:
        raise failures[plan.chat_id]
    return counts[plan.chat_id]


def _first_kept(plan: Plan, first_within: Mapping[int, int]) -> int:
    if plan.standing.rule.held:
        return plan.state.first_stored
    end = plan.state.last_seq + 1 + plan.announces
    first = min(_first_kept_by(bounds, end, first_within) for bounds in plan.standing.bounds)
    return max(first, plan.state.first_visible)


def _first_kept_by(bounds: Bounds, end: int, first_within: Mapping[int, int]) -> int:
    first = end - bounds.count_ if bounds.count_ else 0
    if bounds.age:
        first = max(first, first_within[bounds.age])
    if bounds.min_age:
        first = min(first, first_within[bounds.min_age])
    return min(first, end - bounds.min_count)


def _search_ages(plans: Sequence[Plan], failures: Failures) -> dict[int, dict[int, int]]:
    """For each chat and each age in its bounds, the first seq that is not older."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    # `spans` takes one time for each chat, and a chat can have up to four ages.
    rounds: dict[int, list[tuple[Plan, int]]] = defaultdict(list)
    for plan in plans:
        ages = {age for one in plan.standing.bounds for age in (one.age, one.min_age) if age}
        if plan.state.max_age in ages and plan.is_stored:
            ages.remove(plan.state.max_age)  # The survey has searched for this one.
            found[plan.chat_id][plan.state.max_age] = plan.state.first_visible
        for number, age in enumerate(ages):
            rounds[number].append((plan, age))

    for asked in rounds.values():
        answers = spans({one.chat_id: one.now_ms + one.ahead_ms - age * 1000 for one, age in asked})
        for plan, age in asked:
            if isinstance(span := answers[plan.chat_id], Exception):
                failures[plan.chat_id] = span
            else:
                notice_expires_too = plan.announces and plan.ahead_ms > age * 1000
                found[plan.chat_id][age] = span.first_since + notice_expires_too
    return found
