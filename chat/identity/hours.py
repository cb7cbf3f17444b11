"""Working hours, as a pure value. Moments are milliseconds since 1970."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from chat.storage.clock import from_ms, to_ms

DAY = timedelta(days=1)
EVERY_DAY = frozenset(range(1, 8))


@dataclass(frozen=True)
class Hours:
    """One shift on each of `days`. The defaults are open at every moment.

    A shift belongs to the day on which it starts. With an `end` that is not after its `start`, it
    ends on the next day. It includes its start and not its end.
    """

    zone: ZoneInfo
    # Monday is 1.
    days: frozenset[int] = EVERY_DAY
    start: time = time()
    end: time = time()
    # The first and the last day of each stretch on which no shift starts.
    days_off: tuple[tuple[date, date], ...] = ()

    def __post_init__(self) -> None:
        if not self.days & EVERY_DAY:
            raise ValueError("Working hours need at least one day of the week.")

    def is_open(self, at_ms: int) -> bool:
        return self.next_open(at_ms) == at_ms

    def next_open(self, at_ms: int) -> int:
        """`at_ms` itself, if it is within a shift."""
        return next(self.shifts(at_ms))[0]

    def worked_between(self, since_ms: int, until_ms: int) -> int:
        worked = 0
        for start, end in self.shifts(since_ms):
            if start >= until_ms:
                break
            worked += min(end, until_ms) - start
        return worked

    def after_working(self, since_ms: int, duration_ms: int) -> int:
        """The first moment by which `duration_ms` of working time has passed."""
        shifts = self.shifts(since_ms)
        start, end = next(shifts)
        while duration_ms > end - start:
            duration_ms -= end - start
            start, end = next(shifts)
        return start + duration_ms

    def shifts(self, since_ms: int) -> Iterator[tuple[int, int]]:
        """The start and end of each, for ever. One that is under way starts at `since_ms`."""
        day = self.date_at(since_ms) - DAY
        while True:
            day = self.working_day_from(day)
            start = self._when_clocks_reach(day, self.start)
            end = self._when_clocks_reach(day if self.end > self.start else day + DAY, self.end)
            if end > max(start, since_ms):
                yield max(start, since_ms), end
            day += DAY

    def working_day_from(self, day: date) -> date:
        """`day` itself, if a shift starts on it."""
        while (last_off := self.off_until(day)) or day.isoweekday() not in self.days:
            day = (last_off or day) + DAY
        return day

    def off_until(self, day: date) -> date | None:
        return next((last for first, last in self.days_off if first <= day <= last), None)

    def date_at(self, at_ms: int) -> date:
        return from_ms(at_ms).astimezone(self.zone).date()

    def _when_clocks_reach(self, day: date, clock: time) -> int:
        """The first time, if they show it twice, and the jump, if they skip it."""
        wall = datetime.combine(day, clock)
        first, second = (to_ms(wall.replace(tzinfo=self.zone, fold=fold)) for fold in (0, 1))
        if first <= second:
            return first

        def shown(at_ms: int) -> datetime:
            return from_ms(at_ms).astimezone(self.zone).replace(tzinfo=None)

        return second + bisect_left(range(second, first), wall, key=shown)
