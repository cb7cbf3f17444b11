import time

import pytest

from tests.fixtures.waiting import wait_until
from vk_pipeline import health, state
from vk_pipeline.batching.permits import is_permitted
from vk_pipeline.batching.waiting import WaitingIds
from vk_pipeline.broker.management import Management, ManagementError, QueueFigures


@pytest.mark.parametrize(
    ("figures", "permit"),
    [
        ({}, True),
        ({"message_bytes_unacknowledged": 99_999, "message_bytes_ready": 99_999}, True),
        ({"message_bytes_unacknowledged": 100_000}, False),
        ({"message_bytes_ready": 100_000}, False),
    ],
)
def test_the_limits(figures, permit):
    assert is_permitted(QueueFigures("vk-queue-1", **figures)) is permit


def test_a_stalled_or_absent_consumer_withdraws_the_permit_and_it_returns(
    pipeline, rabbit, settings, new_group_id
):
    stalled, absent, sound = groups = new_group_id(), new_group_id(), new_group_id()
    held = []

    async def hold(message):
        held.append(message)

    async def stall():
        await (await (await rabbit.channel()).get_queue(f"vk-queue-{stalled}")).consume(hold)

    settings.TIDECHAT_VK_FIELDS = ["x" * 60_000]  # Two batches pass the limit.
    pipeline.start(worker=False)
    rabbit.declare(f"vk-queue-{stalled}")
    rabbit.run(stall())
    for group_id in (stalled, absent):
        rabbit.announce(group_id, range(1, 201))
        wait_until(lambda group_id=group_id: state.read(group_id).last_message_at)
    wait_until(lambda: not state.read(stalled).permit and not state.read(absent).permit)
    wait_until(lambda: state.read(stalled).unacknowledged_bytes >= 100_000)
    assert state.read(absent).unacknowledged_bytes == 0

    for group_id in groups:
        rabbit.announce(group_id, range(201, 351))
    settings.TIDECHAT_VK_FIELDS = []
    assert rabbit.batched_ids(sound, 150) == list(range(201, 351))
    pipeline.stop()
    pipeline.start(worker=False)
    time.sleep(0.3)
    assert WaitingIds(stalled).count() >= 150
    assert WaitingIds(absent).count() >= 150

    rabbit.run(held[-1].ack(multiple=True))
    assert rabbit.batched_ids(absent, 350) == list(range(1, 351))
    wait_until(WaitingIds(stalled).is_drained)
    assert state.read(stalled).permit


def test_batches_flow_on_while_the_management_api_is_out(pipeline, rabbit, group_id, monkeypatch):
    async def fail(*arguments):
        raise ManagementError("It is out.")

    pipeline.start(worker=False)
    monkeypatch.setattr(Management, "queues", fail)
    wait_until(lambda: health.read().error == "It is out.")
    rabbit.announce(group_id, [1])
    assert rabbit.batched_ids(group_id, 1) == [1]
