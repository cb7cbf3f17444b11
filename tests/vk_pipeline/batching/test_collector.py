import json
import time

import pytest

from chat.storage.client import redis
from tests.fixtures.waiting import wait_until
from vk_pipeline import state
from vk_pipeline.batching.collector import Collector
from vk_pipeline.batching.waiting import WaitingIds
from vk_pipeline.broker.connection import Broker

NEVER = 3600


@pytest.mark.parametrize("count", [100, 250])
def test_full_batches_go_at_once_and_the_rest_waits(pipeline, rabbit, settings, group_id, count):
    settings.TIDECHAT_VK_FLUSH_SECONDS = NEVER
    settings.TIDECHAT_VK_PREVIEW_LENGTH = 80
    settings.TIDECHAT_VK_EXTENDED = False
    settings.TIDECHAT_VK_FIELDS = ["photo_50", "city"]
    pipeline.start(worker=False)
    rabbit.announce(group_id, range(1, count + 1))

    options = {"preview_length": 80, "extended": False, "fields": ["photo_50", "city"]}
    assert rabbit.batches(group_id, count // 100) == [
        {"message_ids": list(range(start, start + 100)), **options, "group_id": group_id}
        for start in range(1, count - 98, 100)
    ]
    wait_until(lambda: redis().zcard(f"message_set-{group_id}") == count % 100)
    wait_until(lambda: not WaitingIds(group_id).in_flight())


def test_the_timer_flushes_fewer_oldest_first_and_never_nothing(pipeline, rabbit, group_id):
    WaitingIds(group_id).add([100, 9, 10])
    state.remember(group_id)
    pipeline.start(worker=False)
    assert [batch["message_ids"] for batch in rabbit.batches(group_id, 1)] == [[9, 10, 100]]
    time.sleep(0.35)
    rabbit.announce(group_id, [101])
    assert [batch["message_ids"] for batch in rabbit.batches(group_id, 1)] == [[101]]


@pytest.mark.parametrize(
    ("count", "is_behind", "held_ticks"), [(19, False, 0), (40, False, 1), (1, True, 10)]
)
def test_under_load_a_batch_is_left_to_fill_but_not_for_ever(
    pipeline, rabbit, group_id, monkeypatch, count, is_behind, held_ticks
):
    tick, collectors = Collector._tick, []

    async def hand_over(self):
        collectors.append(self)

    async def pretend(broker, pressure):
        pressure.intake_is_behind = is_behind

    monkeypatch.setattr(Collector, "_tick", hand_over)
    monkeypatch.setattr("vk_pipeline.pipeline.watch_backlog", pretend)
    pipeline.start(worker=False)
    rabbit.announce(group_id, range(1, count + 1))
    wait_until(lambda: collectors and WaitingIds(group_id).count() == count)
    for _ in range(held_ticks):
        pipeline.run(tick(collectors[0]))
    assert rabbit.counts(f"vk-queue-{group_id}") == (0, 0)
    pipeline.run(tick(collectors[0]))
    assert rabbit.batched_ids(group_id, count) == list(range(1, count + 1))


def test_a_batch_that_the_broker_did_not_confirm_is_sent_again(
    pipeline, rabbit, group_id, monkeypatch
):
    publish, seen_in_flight = Broker.publish, []

    async def lose_first_batch(self, queue, body, **properties):
        if queue.startswith("vk-queue-") and not seen_in_flight:
            seen_in_flight.extend(WaitingIds(group_id).in_flight())
            raise ConnectionResetError
        await publish(self, queue, body, **properties)

    monkeypatch.setattr(Broker, "publish", lose_first_batch)
    pipeline.start(worker=False)
    rabbit.announce(group_id, [4])
    [message] = rabbit.take(f"vk-queue-{group_id}", 1)
    assert [batch.ids for batch in seen_in_flight] == [[4]]
    assert (json.loads(message.body)["message_ids"], message.message_id) == ([4], f"{group_id}:1")


def test_a_damaged_key_stops_its_own_group_only(pipeline, rabbit, new_group_id):
    damaged, sound = new_group_id(), new_group_id()
    redis().set(f"message_set-{damaged}", "not a sorted set")
    pipeline.start(worker=False)
    rabbit.announce(damaged, [1])
    wait_until(lambda: "WRONGTYPE" in state.read(damaged).last_error)
    rabbit.announce(sound, [2])
    assert rabbit.batched_ids(sound, 1) == [2]
    redis().delete(f"message_set-{damaged}")
    assert rabbit.batched_ids(damaged, 1) == [1]
