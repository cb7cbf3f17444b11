"""Tidechat and its peers behind one interface, for the `drain` and `lateness` benchmarks."""

import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from benchmarks import stage
from benchmarks.harness import Bench
from chat.factories import ChatFactory
from chat.history import read
from chat.history.append import append
from chat.history.record import Body
from chat.history.trim import Cut, trim_many
from chat.models import Chat, ChatMember
from chat.rooms.projection import project
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import from_ms, now_ms
from delayed.store import writing
from delayed.store.entry import ScheduleEntry
from retention import aof

TEXT_BYTES = 100
MANY = 25_000


class Planned(NamedTuple):
    chat_id: int
    author_id: int
    text: str
    due_ms: int


class Scheduler(NamedTuple):
    command: list[str]
    enqueue: Callable[[Sequence[Planned]], None]
    # A generous guess, so that enqueueing is over before anything is due.
    enqueue_ms_each: float


def post(chat_id: int, author_id: int, text: str) -> None:
    append(chat_id, Body(text=text), author_id=author_id, writer_id=author_id)


def enqueue_ours(messages: Sequence[Planned]) -> None:
    for first in range(0, len(messages), 20_000):
        writing.add(
            [
                ScheduleEntry(
                    chat_id=chat_id, author_id=author_id, due_ms=due_ms, body=Body(text=text)
                )
                for chat_id, author_id, text, due_ms in messages[first : first + 20_000]
            ]
        )


def _enqueue_celery(messages: Sequence[Planned]) -> None:
    from benchmarks.peers.celery_eta import post_task

    for *arguments, due_ms in messages:
        post_task.apply_async(arguments, eta=from_ms(due_ms))


def _enqueue_rq(messages: Sequence[Planned]) -> None:
    from benchmarks.peers.rq_scheduler import queue

    jobs = queue()
    for *arguments, due_ms in messages:
        jobs.enqueue_at(from_ms(due_ms), post, *arguments, result_ttl=0)


_MODULE = [sys.executable, "-m"]
_NO_CHATTER = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
OURS = Scheduler([*_MODULE, "manage", "deliver_delayed", "--forever"], enqueue_ours, 0.12)
SCHEDULERS = {
    "ours": OURS,
    "Celery": Scheduler(
        [*_MODULE, "celery", "-A", "benchmarks.peers.celery_eta", "worker", *_NO_CHATTER],
        _enqueue_celery,
        4,
    ),
    "RQ": Scheduler([*_MODULE, "benchmarks.peers.rq_scheduler"], _enqueue_rq, 6),
}


class Chats:
    """Chats in each of which two people take turns to write, and one reader follows them all."""

    def __init__(self, count: int) -> None:
        self.reader, *writers = stage.people(count // 5 + 3)
        people = [user.pk for user in writers]
        title = secrets.token_hex(3)
        Chat.objects.bulk_create(ChatFactory.build_batch(count, title=title))
        chat_ids = Chat.objects.filter(title=title).order_by("pk").values_list("pk", flat=True)
        self.members = {
            chat_id: [people[(n + k) % len(people)] for k in range(2)]
            for n, chat_id in enumerate(chat_ids)
        }
        ChatMember.objects.bulk_create(
            ChatMember(chat_id=chat_id, user_id=user_id)
            for chat_id, user_ids in self.members.items()
            for user_id in [*user_ids, self.reader.pk]
        )
        for chat_id in self.members:
            project(chat_id)
        self._checked = dict.fromkeys(self.members, 0)

    def plan(self, due_times: Sequence[int]) -> list[Planned]:
        """Spread over the chats in turn, which leaves a batch the least to group."""
        chat_ids, planned = list(self.members), []
        for number, due_ms in enumerate(due_times):
            turn, place = divmod(number, len(chat_ids))
            text = f"{due_ms} {number} ".ljust(TEXT_BYTES, "x")
            planned.append(
                Planned(chat_ids[place], self.members[chat_ids[place]][turn % 2], text, due_ms)
            )
        return planned

    def has_arrived(self, message: Planned) -> bool:
        return read.page(message.chat_id, limit=1).last_seq > self._checked[message.chat_id]

    def check_arrivals(self, planned: Sequence[Planned]) -> int:
        """Raises unless exactly these are new, once each. Gives the time of the last."""
        arrived, last_ms = [], 0
        for chat_id in {message.chat_id for message in planned}:
            for seq, record, _ in read.scan(chat_id, after=self._checked[chat_id]):
                arrived.append((chat_id, record.author_id, record.body.text))
                self._checked[chat_id], last_ms = seq, max(last_ms, record.time)
        if sorted(arrived) != sorted(message[:3] for message in planned):
            raise RuntimeError(f"{len(planned)} messages did not arrive once each: {len(arrived)}")
        return last_ms

    def forget_history(self) -> None:
        trim_many(Cut(chat_id, seq + 1) for chat_id, seq in self._checked.items())


@contextmanager
def running(bench: Bench, scheduler: Scheduler, chats: Chats) -> Iterator[int]:
    """Starts it, warms it up with a few messages, and gives its process id."""
    process = bench.install.popen(scheduler.command)
    try:
        warm_up = chats.plan([now_ms()] * min(8, len(chats.members)))
        scheduler.enqueue(warm_up)
        process.wait_for(lambda: all(map(chats.has_arrived, warm_up)))
        chats.check_arrivals(warm_up)
        yield process.pid
    finally:
        process.kill_all()
        # The next round is not to wait for a dead process's locks.
        for pattern in ("rq:*", keys.lock("delayed:tick"), keys.lock("delayed:archive")):
            for key in redis().keys(pattern):
                redis().delete(key)


def enqueue_ahead(scheduler: Scheduler, chats: Chats, offsets_ms: Sequence[int]) -> list[Planned]:
    # On a whole second, because RQ drops the fraction and would start early.
    start = (now_ms() + round(len(offsets_ms) * scheduler.enqueue_ms_each)) // 1000 * 1000 + 2000
    planned = chats.plan([start + offset for offset in offsets_ms])
    scheduler.enqueue(planned)
    # Or the rewrite that all this writing has earned would fall into somebody's measurement.
    if len(planned) > MANY:
        aof.rewrite()
    if now_ms() > start:
        raise RuntimeError("Enqueueing was not over when the first message fell due.")
    return planned
