import asyncio
import json

from vk_pipeline.batching import intake
from vk_pipeline.batching.pressure import Pressure
from vk_pipeline.broker import topology
from vk_pipeline.broker.connection import connect


def test_an_unknown_group_gets_its_queues_and_its_timer(pipeline, rabbit, group_id):
    pipeline.start(worker=False)
    rabbit.announce(group_id, [5])
    assert rabbit.batched_ids(group_id, 1) == [5]
    bindings = rabbit.bindings()
    for queue in (f"message-check-{group_id}", f"vk-queue-{group_id}"):
        assert bindings[queue] == queue


def test_malformed_messages_are_set_aside_and_hold_nothing_up(pipeline, rabbit, group_id):
    pipeline.start(worker=False)
    good = {"group_id": group_id, "message_id": 1}
    rabbit.publish("message-new", b"\xff", {"group_id": group_id}, good)
    assert rabbit.batched_ids(group_id, 1) == [1]
    rabbit.announce(group_id + 1, [2], routing_key=f"message-check-{group_id}")

    garbage, incomplete, astray = rabbit.take("vk-dead-letters", 3)
    assert (garbage.body, garbage.headers["queue"]) == (b"\xff", "message-new")
    assert json.loads(incomplete.body) == {"group_id": group_id}
    assert "message_id" in incomplete.headers["reason"]
    assert f"group {group_id + 1}" in astray.headers["reason"]


def test_a_queue_that_its_consumer_declared_otherwise_is_used(pipeline, rabbit, group_id):
    pipeline.start(worker=False)
    rabbit.declare(f"vk-queue-{group_id}", arguments={"x-max-length": 1000})
    rabbit.announce(group_id, [1])
    assert rabbit.batched_ids(group_id, 1) == [1]


def test_queues_that_somebody_deletes_come_back(pipeline, rabbit, group_id):
    pipeline.start(worker=False)
    rabbit.announce(group_id, [1])
    rabbit.batches(group_id, 1)
    for message_id, queue in enumerate([f"vk-queue-{group_id}", f"message-check-{group_id}"], 2):
        rabbit.delete(queue)
        rabbit.announce(group_id, [message_id])
        assert message_id in rabbit.batched_ids(group_id, 1)


def test_a_backlog_is_noticed_and_so_is_its_end(rabbit, address, monkeypatch):
    async def until(is_behind):
        while pressure.intake_is_behind != is_behind:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def watch():
        async with connect(address) as broker:
            await topology.declare(broker)
            watcher = asyncio.create_task(intake.watch_backlog(broker, pressure))
            await broker.publish("message-new", b"{}")
            await until(True)
            await broker.publisher.queue_purge("message-new")
            await until(False)
            return watcher.cancel()

    monkeypatch.setattr(intake, "WATCH_SECONDS", 0.01)
    pressure = Pressure()
    assert rabbit.run(watch())
