import logging
from random import Random

import pytest

from chat.errors import TidechatError
from chat.factories import ChatMemberFactory
from chat.history.read import scan
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages import actions
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import PipelineThread, records, texts
from vk_pipeline import health
from vk_pipeline.broker.address import Address
from vk_pipeline.desk import tracking
from vk_pipeline.replies import compose_answer, is_pending
from vk_pipeline.status import status

CUSTOMERS = 5
ANSWERS_PER_WAVE = 3


def declare_some_queues(rabbit, group_id):
    """These are there already, with the broker's default type. The others will be new."""
    rabbit.on_channel(lambda it: it.declare_exchange("message-exchange", durable=True))
    for queue in ("message-new", f"message-check-{group_id}", f"vk-queue-{group_id}"):
        rabbit.declare(queue)


def is_drained(rabbit, communities):
    queues = [
        f"{kind}-{each.group_id}" for each in communities for kind in ("message-check", "vk-queue")
    ]
    waiting = any(group["waiting"] or group["in_flight"] for group in status()["groups"])
    return not waiting and not any(rabbit.counts(each)[0] for each in ["message-new", *queues])


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("default_queue_type", "groups", "each_wave"), [("classic", 20, 125), ("quorum", 3, 60)]
)
def test_all_comes_and_goes_once_through_three_kills_and_a_broker_restart(  # noqa: C901
    rabbit, broker, spawn, link, stand_in, default_queue_type, groups, each_wave
):
    communities = [link() for _ in range(groups)]
    clerks = {each: Actor.of(ChatMemberFactory(chat=each.chat).user) for each in communities}
    env = {"TIDECHAT_VK_API_URL": stand_in.api_url, "TIDECHAT_VK_FLUSH_SECONDS": "0.3"}
    chance, questions, answers = Random(0), [], []
    if default_queue_type == "quorum":
        declare_some_queues(rabbit, communities[0].group_id)

    def posted():
        return sum(span(each.chat_id).last_seq for each in communities)

    def ask(wave):
        bodies = []
        for number in range(each_wave):
            questions.append((chance.randint(1, CUSTOMERS), f"Question {wave}.{number}"))
            for community in communities:
                message = community.vk.receive(*questions[-1][::-1])["object"]["message"]
                bodies.append({"group_id": community.group_id, "message_id": message["id"]})
        rabbit.publish("message-new", *bodies)

    def answer(wave):
        for number in range(ANSWERS_PER_WAVE):
            answers.append(f"Answer {wave}.{number}")
            for each, clerk in clerks.items():
                body = compose_answer(clerk, each.chat_id, each.group_id, 1, answers[-1])
                actions.post(clerk, each.chat_id, body)

    process = spawn("vk_pipeline", env=env)
    process.wait_for(health.read)
    # Each blow falls when part of a fresh wave is posted and the rest is on its way.
    for wave, victim in enumerate(["pipeline", "pipeline", "broker", "pipeline"]):
        goal = (len(questions) + len(answers) + ANSWERS_PER_WAVE) * groups
        goal += chance.randint(1, each_wave * groups // 2)
        ask(wave)
        answer(wave)
        process.wait_for(lambda goal=goal: posted() >= goal, timeout=180)
        if victim == "broker":
            broker.restart()
        else:
            process.kill_all()
            process = spawn("vk_pipeline", env=env)

    total = (len(questions) + len(answers)) * groups
    process.wait_for(lambda: posted() >= total and is_drained(rabbit, communities), timeout=180)
    for each in communities:
        process.wait_for(lambda each=each: not any(map(is_pending, records(each.chat_id))))
        assert [sent["message"] for sent in each.vk.sent] == answers
        threads = tracking.current(each.chat_id).conversations.values_list("thread", "peer_id")
        customer_of = dict(threads)
        asked = [(seq, one.body) for seq, one, _ in scan(each.chat_id) if "vk" in one.body.extra]
        filed = [(customer_of[body.thread or seq], body.text) for seq, body in asked]
        assert sorted(filed) == sorted(questions)
        # A quorum queue does not put back in its place what a killed consumer held.
        assert filed == questions or default_queue_type == "quorum"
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
