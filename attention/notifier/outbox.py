"""The pushes to one service: checks each again, sends it, and acts on the answer."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

from attention import checkup, rule, wording
from attention.gathering import Gatherer, Item, availability_of
from attention.models import Subscription
from attention.notifier import summaries
from attention.notifier.agenda import BATCH, Task
from attention.notifier.telling import Push, pushes_to
from attention.push import answers, subscriptions, vapid
from attention.push.answers import Answer
from attention.push.client import Client, Request
from chat.identity import presence

# Each takes a socket.
MOST_IN_FLIGHT = 800
ASK_IF_ACTIVE_MS = 3000
SHORTEST_TTL_MS = 60_000


class Flight(NamedTuple):
    task: Task
    subscription: Subscription
    answer: Future[Answer]


class Outbox:
    def __init__(self, service: str, client: Client) -> None:
        self._agenda, self._client = pushes_to(service), client
        self.flights: dict[bytes, Flight] = {}

    def step(self, now: int) -> bool:
        """True if more may be due already."""
        self._land([one for one in self.flights.values() if one.answer.done()], now)
        if len(self.flights) + BATCH > MOST_IN_FLIGHT:
            return False
        due = self._agenda.due(now, len(self.flights) + BATCH)
        if tasks := [task for task in due if task.name not in self.flights][:BATCH]:
            self._send(tasks, now)
        return len(tasks) == BATCH

    def _send(self, tasks: Sequence[Task], now: int) -> None:
        pushes = {task: Push.of(task.content) for task in tasks}
        live = subscriptions.live(Subscription.objects.filter(pk__in=map(_subscription_id, tasks)))
        by_id, items = {one.pk: one for one in live}, _still_ringing(pushes, now)
        active = presence.active([push.user_id for push in pushes.values()])
        words, settled, requests = wording.Wording(), {}, {}
        for task, push in pushes.items():
            subscription, is_test = by_id.get(_subscription_id(task)), push.kind == "test"
            is_active, waited = push.user_id in active and not is_test, now - push.queued_at
            when = rule.time_to_push(is_active=is_active, waited_ms=waited)
            is_wanted = (items[task] or is_test) and when != "never" and waited < rule.DAY_MS
            if not (subscription and is_wanted):
                settled[task] = 0
            elif when == "later" or subscription.paused_until > now:
                settled[task] = max(now + ASK_IF_ACTIVE_MS * is_active, subscription.paused_until)
            else:
                requests[task] = _request(subscription, push, items[task], words, now)
        replies = self._client.send(list(requests.values()), vapid.site_key())
        for (task, request), answer in zip(requests.items(), replies, strict=True):
            self.flights[task.name] = Flight(task, request.subscription, answer)
        self._agenda.postpone(settled.items())

    def _land(self, landed: Sequence[Flight], now: int) -> None:
        for flight in landed:
            del self.flights[flight.task.name]
        results = [(one, Push.of(one.task.content), one.answer.result()) for one in landed]
        answers.record([(one.subscription, answer) for one, _push, answer in results], now)
        self._agenda.postpone(
            (one.task, 0 if push.kind == "test" else answer.next_try(push.queued_at, now))
            for one, push, answer in results
        )
        for one, push, answer in results:
            if push.kind == "test":
                checkup.report_test(one.subscription, answer)


def _still_ringing(pushes: dict[Task, Push], now: int) -> dict[Task, list[Item]]:
    """What may no longer ring, because its reader's hours have ended, goes to the summary."""
    places = defaultdict(set)
    for push in pushes.values():
        places[push.user_id].update(push.places)
    found = Gatherer(now).at_places(places)
    summaries.hold([one for own in found.values() for one in own if not one.verdict.rings], now)

    def of(push: Push) -> list[Item]:
        wanted = set(push.places)
        return [
            one for one in found.get(push.user_id, ()) if one.verdict.rings and one.place in wanted
        ]

    return {task: of(push) for task, push in pushes.items()}


def _request(
    subscription: Subscription, push: Push, items: Sequence[Item], words: wording.Wording, now: int
) -> Request:
    if push.kind == "test":
        return Request(
            subscription, wording.of_test(subscription.user), push.topic, SHORTEST_TTL_MS
        )
    notification, availability = words.of(push.kind, items), availability_of(items[0].user)
    rings_any_time = notification["urgent"] and availability.allows_urgent
    ttl_ms = rule.DAY_MS if rings_any_time else rule.may_ring_until(availability, now) - now
    return Request(subscription, notification, push.topic, max(ttl_ms, SHORTEST_TTL_MS))


def _subscription_id(task: Task) -> int:
    return int(task.name.partition(b":")[0])
