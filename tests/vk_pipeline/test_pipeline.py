import logging

import pytest

from chat.errors import TidechatError
from chat.history.span import span
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import PipelineThread, texts
from vk_pipeline import health
from vk_pipeline.broker.address import Address
from vk_pipeline.status import status

GROUPS, EACH = 20, 500


def test_every_id_is_posted_once_through_three_kills_and_a_broker_restart(
    rabbit, broker, spawn, link, stand_in
):
    communities = [link() for _ in range(GROUPS)]
    env = {"TIDECHAT_VK_API_URL": stand_in.api_url, "TIDECHAT_VK_FLUSH_SECONDS": "0.3"}

    def posted():
        return sum(span(each.chat_id).last_seq for each in communities)

    def announce(numbers):
        bodies = []
        for number in numbers:
            for community in communities:
                community.vk.receive(f"{community.group_id}/{number}")
                bodies.append({"group_id": community.group_id, "message_id": number})
        rabbit.publish("message-new", *bodies)

    process = spawn("vk_pipeline", env=env)
    process.wait_for(health.read)
    # Each blow falls when part of a fresh wave is posted and the rest is on its way.
    for wave, victim in enumerate(["pipeline", "pipeline", "broker", "pipeline"]):
        first = wave * EACH // 4
        announce(range(first + 1, first + EACH // 4 + 1))
        process.wait_for(lambda first=first: posted() > first * GROUPS, timeout=180)
        if victim == "broker":
            broker.restart()
        else:
            process.kill_all()
            process = spawn("vk_pipeline", env=env)

    def is_drained():
        queues = [
            f"{kind}-{each.group_id}"
            for each in communities
            for kind in ("message-check", "vk-queue")
        ]
        waiting = any(group["waiting"] or group["in_flight"] for group in status()["groups"])
        return not waiting and not any(rabbit.counts(each)[0] for each in ["message-new", *queues])

    process.wait_for(lambda: posted() >= GROUPS * EACH and is_drained(), timeout=180)
    for each in communities:
        assert texts(each.chat_id) == [f"{each.group_id}/{number}" for number in range(1, EACH + 1)]
        assert each.vk.token not in process.err
    assert rabbit.counts("vk-dead-letters")[0] == 0


@pytest.mark.parametrize("server", ["redis", "mysql"])
def test_it_rides_out_an_outage(pipeline, rabbit, commands, link, caplog, server):
    community = link()
    community.vk.receive("during the outage")
    pipeline.start()
    with commands.down(server):
        rabbit.announce(community.group_id, [1])
        wait_until(lambda: "starts over" in caplog.text or "cannot be read" in caplog.text)
    assert texts(community.chat_id, 1) == ["during the outage"]


def test_a_second_pipeline_stands_by_and_takes_over(pipeline, rabbit, address, group_id, caplog):
    caplog.set_level(logging.INFO, "vk_pipeline")
    second = PipelineThread(address)
    pipeline.start(worker=False)
    try:
        second.start(worker=False)
        assert "stands by" in caplog.text
        wait_until(lambda: rabbit.counts("message-new") == (0, 1))
        pipeline.stop()
        rabbit.announce(group_id, [1])
        assert rabbit.batched_ids(group_id, 1) == [1]
    finally:
        second.stop()


@pytest.mark.parametrize(("wrong", "cause"), [(0, "ACCESS_REFUSED"), (1, "management API.*401")])
def test_a_wrong_login_fails_the_start_without_showing_the_password(
    pipeline, address, wrong, cause
):
    urls = [address.amqp_url, address.management_url]
    urls[wrong] = urls[wrong].replace(address.management_login[1], "mistyped")
    pipeline.address = Address(*urls)
    with pytest.raises(TidechatError, match=cause) as raised:
        pipeline.start()
    assert "mistyped" not in str(raised.value)
