"""A plain two-hop relay. Like the pipeline, it acknowledges only what the broker confirmed."""

import asyncio
import sys

import aio_pika

QUEUES = ("relay-new", "relay-check", "relay-out")
PREFETCH = 500


async def hop(connection: aio_pika.abc.AbstractConnection, source: str, target: str) -> None:
    async def forward(message: aio_pika.abc.AbstractIncomingMessage) -> None:
        copy = aio_pika.Message(message.body, delivery_mode=aio_pika.DeliveryMode.PERSISTENT)
        await channel.default_exchange.publish(copy, target)
        await message.ack()

    channel = await connection.channel()
    await channel.set_qos(PREFETCH)
    await (await channel.get_queue(source)).consume(forward)


async def main(url: str) -> None:
    async with await aio_pika.connect(url) as connection:
        await hop(connection, QUEUES[1], QUEUES[2])
        await hop(connection, QUEUES[0], QUEUES[1])
        await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
