"""How long customers waited for an answer, in working time."""

from datetime import date, timedelta
from statistics import median

from typing_extensions import TypedDict

from chat.identity.actor import Actor
from chat.storage.clock import now_ms
from vk_pipeline.desk.access import desk_to_read

DAYS = 14


class VkDay(TypedDict):
    day: date
    answers: int
    median_seconds: int | None
    late: int


def by_day(actor: Actor, chat_id: int) -> list[VkDay]:
    """In the desk's time zone, and ending today."""
    desk, now = desk_to_read(actor, chat_id), now_ms()
    hours = desk.hours
    today = hours.date_at(now)
    waits: dict[date, list[int]] = {today - timedelta(back): [] for back in reversed(range(DAYS))}
    answers = desk.answers.filter(given_at__gt=now - (DAYS + 1) * 86_400_000, pending=False)
    for since, given_at in answers.values_list("waited_since", "given_at"):
        if since is not None and (day := hours.date_at(given_at)) in waits:
            waits[day].append(hours.worked_between(since, max(since, given_at)) // 1000)
    deadline = (desk.deadline_minutes or 0) * 60
    return [
        VkDay(
            day=day,
            answers=len(seconds),
            median_seconds=round(median(seconds)) if seconds else None,
            late=sum(one > deadline for one in seconds) if deadline else 0,
        )
        for day, seconds in waits.items()
    ]
