"""The working day, which a phrase means when it names no hour."""

from dataclasses import dataclass
from datetime import date, time, timedelta


@dataclass(frozen=True)
class Workday:
    start: time = time(9)
    end: time = time(18)
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4)  # Monday = 0

    def after(self, day: date, count: int) -> date:
        """The working day that is `count` working days after `day`."""
        weeks, index = divmod(count - 1, len(self.weekdays))
        steps = sorted((weekday - day.weekday() - 1) % 7 + 1 for weekday in self.weekdays)
        return day + timedelta(weeks=weeks, days=steps[index])


USUAL_WORKDAY = Workday()
