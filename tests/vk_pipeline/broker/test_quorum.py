"""A broker whose default is quorum, with new queues and with those that it has made already."""

import asyncio

import pytest

from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts
from vk_pipeline.broker import dead_letters, topology
from vk_pipeline.broker.connection import connect
from vk_pipeline.worker.retries import Retries

MORE_THAN_THE_LIMIT = 25


@pytest.fixture
def default_queue_type():
    return "quorum"


@pytest.fixture
def existing(rabbit):
    """Declares queues that name no type."""

    def declare(*queues):
        rabbit.on_channel(lambda it: it.declare_exchange("message-exchange", durable=True))
        for queue in queues:
            rabbit.declare(queue)
            assert rabbit.types()[queue] == "quorum"

    return declare


def test_new_queues_are_classic(pipeline, rabbit, group_id):
    pipeline.start(worker=False)
    rabbit.announce(group_id, [1])
    assert rabbit.batched_ids(group_id, 1) == [1]
    assert set(rabbit.types().values()) == {"classic"}


@pytest.mark.parametrize("refusals", [1, MORE_THAN_THE_LIMIT])
def test_batches_keep_their_order_and_outlast_the_delivery_limit(
    pipeline, rabbit, link, existing, monkeypatch, refusals
):
    async def until_returned(*arguments):
        await asyncio.to_thread(wait_until, lambda: rabbit.counts(queue) == (6, 0))

    community = link()
    queue = f"vk-queue-{community.group_id}"
    existing(queue)
    options = {"preview_length": 0, "extended": True, "fields": [], "group_id": community.group_id}
    for number in range(1, 7):
        community.vk.receive(str(number))
        rabbit.publish(queue, {"message_ids": [number], **options})
    community.vk.next_errors.extend([6] * refusals)
    monkeypatch.setattr(Retries, "pause", until_returned)
    pipeline.start()
    assert texts(community.chat_id, 6) == list("123456")


def test_listing_dead_letters_erases_none(rabbit, address, existing):
    async def visit(act):
        async with connect(address) as broker:
            return await act(broker)

    async def shelve(broker):
        for number in range(3):
            await dead_letters.set_aside(broker, "message-new", b"%d" % number, f"Fault {number}")

    def listed():
        wait_until(lambda: rabbit.counts("vk-dead-letters") == (3, 0))
        return rabbit.run(visit(lambda it: dead_letters.read(it, "vk-dead-letters", bool)))

    existing("vk-dead-letters")
    rabbit.run(visit(shelve))
    first = listed()
    assert [each.reason for each in first] == ["Fault 0", "Fault 1", "Fault 2"]
    for _ in range(MORE_THAN_THE_LIMIT):
        assert listed() == first


def test_a_queue_is_removed_only_if_empty_and_the_connection_stays(rabbit, address, existing):
    async def remove():
        async with connect(address) as broker:
            queues = ("message-check-1", "message-check-2")
            return [await topology.delete_if_empty(broker, each) for each in queues]

    existing("message-check-1", "message-check-2")
    rabbit.announce(2, [1], routing_key="message-check-2")
    assert rabbit.run(remove()) == [True, False]
    assert rabbit.types().keys() == {"message-check-2"}
