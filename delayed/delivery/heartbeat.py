"""Lets the admin page, and the next cron run, see that a process is ticking."""

from typing import NamedTuple

from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full
from delayed.store.keys import HEARTBEAT


class Heartbeat(NamedTuple):
    last_ms: int | None
    # When the process that is ticking means to stop; None if it does not.
    ends_ms: int | None


def beat() -> None:
    write_when_full("HSET", HEARTBEAT, "last", now_ms())


def begin(seconds: float | None) -> None:
    now = now_ms()
    ends = "" if seconds is None else now + round(seconds * 1000)
    write_when_full("HSET", HEARTBEAT, "last", now, "ends", ends)


def read() -> Heartbeat:
    last, ends = redis().execute_command("HMGET", HEARTBEAT, "last", "ends")
    return Heartbeat(int(last) if last else None, int(ends) if ends else None)
