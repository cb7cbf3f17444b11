import asyncio
import time

from tests.fixtures.waiting import wait_until
from vk_pipeline.broker import topology
from vk_pipeline.broker.connection import connect


def test_the_exchange_has_the_best_type_on_offer_and_queues_are_bound_by_name(pipeline, rabbit):
    rabbit.on_channel(lambda channel: channel.exchange_delete("message-exchange"))
    pipeline.start()
    offered = {each["name"] for each in rabbit.api.get("/overview").json()["exchange_types"]}
    exchange = rabbit.exchange()
    assert exchange["type"] == ("x-delayed-message" if "x-delayed-message" in offered else "direct")
    assert exchange["durable"]
    bindings = rabbit.bindings()
    assert {"message-new", "vk-retry", "vk-dead-letters"} <= bindings.keys()
    assert all(queue == key for queue, key in bindings.items())
    wait_until(lambda: rabbit.counts("message-new") == (0, 1))


def test_a_retry_comes_back_through_the_exchange_after_its_delay(rabbit, address):
    async def retry():
        async with connect(address) as broker:
            await topology.declare(broker)
            started = time.monotonic()
            await topology.publish_retry(broker, b"late", 300)
            await topology.publish_retry(broker, b"soon", 1)
            return started

    started = rabbit.run(retry())
    [arrived] = rabbit.take("vk-retry", 1)
    assert time.monotonic() - started >= 0.99
    assert (arrived.body, arrived.exchange) == (b"soon", "message-exchange")


def test_only_one_pipeline_holds_the_broker_at_a_time(rabbit, address):
    async def claims():
        async with connect(address) as second:
            async with connect(address) as first:
                during = await topology.claim(first), await topology.claim(second)
            # The broker lets go of a closed connection's queue a moment later.
            async with asyncio.timeout(30):
                while not (after := await topology.claim(second)):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            return *during, after

    assert rabbit.run(claims()) == (True, False, True)
