"""The exchange and the queues that all groups share."""

from aiormq.exceptions import ChannelLockedResource, ChannelPreconditionFailed

from vk_pipeline.broker import names
from vk_pipeline.broker.connection import CLASSIC, Broker
from vk_pipeline.broker.management import ManagementError

DELAYED_TYPE = "x-delayed-message"
DELAYS = (1, 5, 30, 300, 900)


async def claim(broker: Broker) -> bool:
    """Become this broker's one pipeline. The claim ends with the connection, even on SIGKILL."""
    try:
        async with broker.scratch_channel() as channel:
            await channel.queue_declare(names.RUNNING, exclusive=True, arguments=CLASSIC)
    except ChannelLockedResource:
        return False
    return True


async def declare(broker: Broker) -> None:
    broker.has_delay_plugin = await _declare_exchange(broker) == DELAYED_TYPE
    for queue in (names.NEW, names.RETRY, names.DEAD_LETTERS, names.PARKED):
        await broker.declare(queue)
    if not broker.has_delay_plugin:
        for seconds in DELAYS:
            expiry = {
                "x-message-ttl": seconds * 1000,
                "x-dead-letter-exchange": names.EXCHANGE,
                "x-dead-letter-routing-key": names.RETRY,
            }
            await broker.declare(names.delay_queue(seconds), expiry)


async def publish_retry(broker: Broker, body: bytes, seconds: int) -> None:
    """`body` reaches `vk-retry` after `seconds`, which is one of `DELAYS`."""
    if broker.has_delay_plugin:
        headers = {"x-delay": seconds * 1000}
        await broker.send(names.EXCHANGE, names.RETRY, body, mandatory=False, headers=headers)
    else:
        await broker.send(names.EXCHANGE, names.delay_queue(seconds), body, mandatory=True)


async def delete_if_empty(broker: Broker, queue: str) -> bool:
    """Only for a queue without consumers: the broker does not count unacknowledged messages."""
    try:
        # A quorum queue answers a conditional deletion by closing the connection.
        checks = not await broker.management.is_quorum(queue)
        async with broker.scratch_channel() as channel:
            await channel.queue_unbind(queue, names.EXCHANGE, routing_key=queue)
            found = await channel.queue_declare(queue, passive=True)
            if found.message_count or found.consumer_count:
                return False
            await channel.queue_delete(queue, if_empty=checks, if_unused=checks)
    except (ChannelPreconditionFailed, ManagementError):
        return False
    return True


async def _declare_exchange(broker: Broker) -> str:
    """An exchange cannot change its type, so one that exists is kept."""
    if existing := await broker.management.exchange_type(names.EXCHANGE):
        return existing
    delayed = DELAYED_TYPE in await broker.management.offered_exchange_types()
    kind = DELAYED_TYPE if delayed else "direct"
    async with broker.scratch_channel() as channel:
        await channel.exchange_declare(
            names.EXCHANGE,
            exchange_type=kind,
            durable=True,
            arguments={"x-delayed-type": "direct"} if delayed else None,
        )
    return kind
