"""A web process's one subscription to the events. It runs in a thread, with the usual client."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from redis.client import PubSub

from chat.storage.client import events_channel, primaries
from chat.storage.events import Event

logger = logging.getLogger(__name__)

# Keeps a frame of ordinary messages well under the 1 MiB that client libraries take by default.
MAX_BATCH, MAX_BATCH_BYTES = 200, 64_000
QUIET_SECONDS = 10
RETRY_SECONDS = 0.5


def listen(on_subscribed: Callable[[], None], on_events: Callable[[list[Event]], None]) -> None:
    """Never returns. Whatever was published before a call of `on_subscribed` may have been lost."""
    complained = False
    while True:
        try:
            with closing(primaries()[0].pubsub()) as subscription:
                subscription.subscribe(events_channel())
                for batch in _batches(subscription):
                    if batch is None:
                        complained = False
                        on_subscribed()
                    else:
                        on_events(batch)
        except Exception as error:  # noqa: BLE001 (whatever it was, sockets must hear again)
            if not complained:
                logger.warning("Live events are interrupted: %s: %s", type(error).__name__, error)
            complained = True
            time.sleep(RETRY_SECONDS)


def _batches(subscription: PubSub) -> Iterator[list[Event] | None]:
    """All the events that are waiting, together; None for each start of the subscription."""
    while True:
        batch: list[Event] = []
        size, message = 0, _wait(subscription)
        while message:
            if message["type"] == "subscribe":
                yield None
            elif message["type"] == "message":
                for event in Event.decode(message["data"]).unpacked():
                    batch.append(event)
                    size += len(event.payload)
                    if len(batch) == MAX_BATCH or size >= MAX_BATCH_BYTES:
                        yield batch
                        batch, size = [], 0
            message = subscription.get_message(timeout=0)
        if batch:
            yield batch


def _wait(subscription: PubSub) -> dict[str, Any]:
    message: dict[str, Any] | None = subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        subscription.ping()
        message = subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        raise TimeoutError("Redis does not answer a ping")
    return message
