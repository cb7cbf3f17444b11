import asyncio
import time

import pytest

from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts
from vk_pipeline import state
from vk_pipeline.batching.waiting import WaitingIds
from vk_pipeline.broker import topology
from vk_pipeline.broker.inbox import Inbox


@pytest.fixture
def impatient(settings):
    settings.TIDECHAT_VK_IDLE_SECONDS = 0.2
    settings.TIDECHAT_VK_INACTIVITY_CHECK_SECONDS = 0.05


def test_start_restores_every_group_that_has_a_check_queue(pipeline, rabbit, group_id):
    check = f"message-check-{group_id}"
    pipeline.start(worker=False)
    pipeline.stop()
    rabbit.declare(check)
    rabbit.announce(group_id, [2], routing_key=check)
    rabbit.api.delete(f"/bindings/%2F/e/message-exchange/q/{check}/{check}").raise_for_status()
    WaitingIds(group_id).add([1])

    pipeline.start(worker=False)
    assert {check, f"vk-queue-{group_id}"} <= rabbit.bindings().keys()
    assert rabbit.batched_ids(group_id, 2) == [1, 2]
    assert rabbit.counts(check) == (0, 1)


def test_an_idle_group_is_removed_and_its_batches_are_served_after_a_restart(
    pipeline, rabbit, link, impatient
):
    community = link()
    group_id, check = community.group_id, f"message-check-{community.group_id}"
    community.vk.receive("first")
    community.vk.receive("second")
    pipeline.start(worker=False)
    rabbit.announce(group_id, [1])
    wait_until(lambda: rabbit.counts(f"vk-queue-{group_id}") == (1, 0))
    wait_until(lambda: rabbit.counts(check) is None)
    pipeline.stop()

    pipeline.start()
    assert texts(community.chat_id, 1) == ["first"]
    assert rabbit.counts(check) is None
    rabbit.announce(group_id, [2])
    assert texts(community.chat_id, 2) == ["first", "second"]


@pytest.mark.parametrize(("idle_limit", "flush_seconds", "left"), [(3600, 0.1, 0), (0, 3600, 1)])
def test_a_group_stays_while_it_is_not_idle_or_not_drained(
    pipeline, rabbit, settings, group_id, impatient, idle_limit, flush_seconds, left
):
    settings.TIDECHAT_VK_IDLE_SECONDS = idle_limit
    settings.TIDECHAT_VK_FLUSH_SECONDS = flush_seconds
    WaitingIds(group_id).add([1])
    state.remember(group_id)
    pipeline.start(worker=False)
    wait_until(lambda: WaitingIds(group_id).count() == left)
    time.sleep(0.4)
    assert rabbit.counts(f"message-check-{group_id}") == (0, 1)


@pytest.mark.parametrize("step", [(Inbox, "cancel"), (topology, "delete_if_empty")])
@pytest.mark.parametrize("through", ["message-new", "message-check-{}"])
def test_a_message_that_races_with_the_removal_is_not_lost(
    pipeline, rabbit, group_id, impatient, monkeypatch, step, through
):
    original, racers = getattr(*step), [2]

    async def race(*arguments):
        if racers:
            await asyncio.to_thread(
                rabbit.announce, group_id, [racers.pop()], through.format(group_id)
            )
        return await original(*arguments)

    monkeypatch.setattr(*step, race)
    pipeline.start(worker=False)
    rabbit.announce(group_id, [1])
    assert rabbit.batched_ids(group_id, 2) == [1, 2]
    wait_until(lambda: rabbit.counts(f"message-check-{group_id}") is None)
