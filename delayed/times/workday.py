"""The working day, which a phrase means when it names no hour."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Self

from chat.identity.hours import Hours


@dataclass(frozen=True)
class Workday:
    start: time = time(9)
    end: time = time(18)
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4)  # Monday = 0
    days_off: tuple[tuple[date, date], ...] = ()

    @classmethod
    def of(cls, hours: Hours) -> Self:
        """For somebody who has set no hours, the usual ones."""
        if hours == Hours(hours.zone, days_off=hours.days_off):
            return cls(days_off=hours.days_off)
        weekdays = tuple(sorted(day - 1 for day in hours.days))
        return cls(hours.start, hours.end, weekdays, hours.days_off)

    @property
    def ends_next_day(self) -> bool:
        return self.end <= self.start

    @property
    def last_weekday(self) -> int:
        """The one before the weekend: Thursday, in a week that starts on Sunday."""
        ends = [day for day in self.weekdays if (day + 1) % 7 not in self.weekdays]
        return max(ends or self.weekdays)

    def after(self, day: date, count: int) -> date:
        """The working day that is `count` working days after `day`."""
        last_off = max((last for _first, last in self.days_off), default=day)
        while day < last_off:
            day += timedelta(days=1)
            is_off = any(first <= day <= last for first, last in self.days_off)
            count -= day.weekday() in self.weekdays and not is_off
            if count == 0:
                return day
        weeks, index = divmod(count - 1, len(self.weekdays))
        steps = sorted((weekday - day.weekday() - 1) % 7 + 1 for weekday in self.weekdays)
        return day + timedelta(weeks=weeks, days=steps[index])


USUAL_WORKDAY = Workday()
