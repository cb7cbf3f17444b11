"""Tells open tabs at once, and queues a push for each subscription."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

import msgspec

from attention.gathering import Item
from attention.models import Subscription
from attention.notifier.agenda import Agenda, Task
from attention.push import services
from attention.wording import Kind, Notification, Wording
from chat.history.read import Place
from chat.identity import presence
from chat.storage import events

# Of a waiting push's messages, how many the one that takes its place still stands for.
MOST_TAKEN_OVER = 20


class Push(NamedTuple):
    """It holds no text: what it refers to is read, and put to the rule again, as it goes out."""

    kind: Kind
    user_id: int
    places: list[Place]
    queued_at: int

    @classmethod
    def of(cls, content: bytes) -> Self:
        return msgspec.msgpack.decode(content, type=cls)

    def in_place_of(self, waiting: bytes | None) -> Self:
        """Its own messages may be deleted before it goes, and an earlier one may be urgent."""
        if not waiting:
            return self
        earlier = self.of(waiting).places[-MOST_TAKEN_OVER:]
        return self._replace(places=list(dict.fromkeys([*earlier, *self.places])))

    @property
    def topic(self) -> str:
        """A newer push of the same topic takes the place of one that has not arrived yet."""
        return str(self.places[0].chat_id) if self.kind == "message" else self.kind


@cache
def pushes_to(service: str) -> Agenda:
    """One for each, so that a slow one delays no other. A task is a subscription and a topic."""
    return Agenda(f"pushes:{service}")


def tell(kind: Kind, groups: Sequence[Sequence[Item]], now: int) -> None:
    """Each group is one person's, and becomes one notification."""
    if not groups:
        return
    online, wording = presence.online([items[0].user.pk for items in groups]), Wording()
    for items in groups:
        if items[0].user.pk in online:
            tell_tabs(items[0].user.pk, wording.of(kind, items))
    queue([Push(kind, items[0].user.pk, [one.place for one in items], now) for items in groups])


def tell_tabs(user_id: int, notification: Notification) -> None:
    events.tell_user(user_id, {"type": "notification", "notification": notification})


def queue(pushes: Sequence[Push]) -> None:
    by_user = defaultdict(list)
    for push in pushes:
        by_user[push.user_id].append(push)
    named: dict[str, dict[bytes, Push]] = defaultdict(dict)
    subscribed = Subscription.objects.filter(user__in=by_user)
    for id_, user_id, endpoint in subscribed.values_list("pk", "user", "endpoint"):
        if service := services.service_of(endpoint):
            named[service] |= {f"{id_}:{push.topic}".encode(): push for push in by_user[user_id]}
    for service, own in named.items():
        agenda = pushes_to(service)
        agenda.put(
            Task(name, push.queued_at, msgspec.msgpack.encode(push.in_place_of(waiting)))
            for (name, push), waiting in zip(own.items(), agenda.contents(own), strict=True)
        )
