"""Random rules and histories, and the meaning of bounds spelled out record by record."""

from hypothesis import strategies as st

from retention.rule import Choices, Keep, Limits, Site, decide

DAY = 86_400


def count(value):
    return Keep("count", value)


def age(seconds):
    return Keep("age", seconds)


def removed_by(bounds, ages):
    """How many records go from a history whose records are `ages` seconds old."""
    return sum(
        ((bounds.count_ is not None and place > bounds.count_) or old > (bounds.age or old))
        and place > bounds.min_count
        and old > bounds.min_age
        for place, old in enumerate(sorted(ages), start=1)
    )


def _sometimes(values):
    return st.one_of(st.none(), values)


def _days(low, high):
    return st.integers(low, high).map(lambda days: days * DAY)


keeps = _sometimes(st.one_of(st.integers(1, 20).map(count), _days(1, 20).map(age)))
limits = st.just(Limits()) | st.builds(
    Limits,
    _sometimes(st.integers(1, 8)),
    _sometimes(_days(1, 8)),
    _sometimes(st.integers(8, 16)),
    _sometimes(_days(8, 16)),
)
sites = st.builds(Site, st.integers(1, 20), limits, st.just(False))
choices = st.one_of(
    st.builds(
        Choices, st.just("direct"), st.lists(keeps, min_size=2, max_size=2), st.none(), st.none()
    ),
    st.builds(Choices, st.just("channel"), st.lists(keeps, max_size=5), keeps, st.none()),
    st.builds(
        Choices, st.just("saved"), st.lists(keeps, min_size=1, max_size=1), st.none(), st.none()
    ),
)
rules = st.builds(decide, choices, sites)
# Half days, so that no record is near a boundary while a test runs.
ages = st.lists(_days(0, 24).map(lambda seconds: seconds + DAY // 2), max_size=25)
