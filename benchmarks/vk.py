"""The VK pipeline beside a plain relay, and how full its calls to VK are under load."""

import json
import sys
import time
from collections.abc import Callable, Iterable
from random import Random

from benchmarks.harness import Bench, Row, against_best
from benchmarks.peers import relay
from chat.factories import ChatFactory
from chat.history.span import span
from chat.storage.client import redis
from tests.fixtures.install import Process
from tests.vk_pipeline.harness import Rabbit, texts
from vk_pipeline import health
from vk_pipeline.broker import address
from vk_pipeline.demo.stand_in import StandIn
from vk_pipeline.models import Community

PATIENCE_SECONDS = 900


def run(bench: Bench) -> Iterable[Row]:
    groups = bench.size(20, 3)
    rabbit = Rabbit(address.find())
    try:
        with StandIn() as stand_in:
            env = {"TIDECHAT_VK_API_URL": stand_in.api_url}
            process = bench.install.spawn("vk_pipeline", env=env)  # It declares the exchange.
            process.wait_for(health.read)
            yield from _end_to_end(rabbit, process, stand_in, groups, groups * 2500)
            process.kill_all()

            bodies = _announcements(groups, bench.size(20_000, 8000))
            figures = bench.in_turn(
                {
                    "ours": lambda: _ours(bench, rabbit, bodies, env),
                    "two-hop aio-pika relay": lambda: _relay(bench, rabbit, bodies),
                }
            )
            note = f"a backlog of {len(bodies):,} ids in {groups} groups; the relay does not batch"
            yield against_best("VK ids through the broker", figures, "ids/s", note)
    finally:
        rabbit.close()


def _announcements(groups: int, count: int) -> list[dict[str, int]]:
    """Spread at random, so that no group's share is a round number of batches."""
    chosen = Random(0).choices(range(1, groups + 1), k=count)
    return [{"group_id": group, "message_id": number} for number, group in enumerate(chosen, 1)]


def _end_to_end(
    rabbit: Rabbit, process: Process, stand_in: StandIn, groups: int, count: int
) -> Iterable[Row]:
    chats, expected = {}, {}
    for group in range(1, groups + 1):
        token = stand_in.add_community(group).token
        link = Community.objects.create(
            group_id=group, chat=ChatFactory(), token=token, source=Community.Source.OUTSIDE
        )
        chats[group], expected[group] = link.chat_id, []
    bodies = _announcements(groups, count)
    for body in bodies:
        vk, text = stand_in.communities[body["group_id"]], f"Message {body['message_id']}"
        body["message_id"] = vk.receive(text)["object"]["message"]["id"]
        expected[vk.group_id].append(text)

    started = time.perf_counter()
    rabbit.publish("message-new", *bodies)
    process.wait_for(
        lambda: sum(span(chat).last_seq for chat in chats.values()) >= count, PATIENCE_SECONDS
    )
    seconds = time.perf_counter() - started
    if {group: texts(chat) for group, chat in chats.items()} != expected:
        raise RuntimeError("A message was lost, repeated or out of order.")

    calls = sum(len(vk.batch_sizes) + vk.refusals.total() for vk in stand_in.communities.values())
    note = f"{count:,} ids in {groups} groups, published at full speed; VK is a local stand-in"
    yield Row("VK ids per API call", count / calls, "ids", note=note)
    yield Row("VK messages into channels", count / seconds, "messages/s", note=note)


def _ours(bench: Bench, rabbit: Rabbit, bodies: list[dict[str, int]], env: dict[str, str]) -> float:
    """It ends with the last part-filled batch, so the flush timer's wait counts against us."""
    ids: list[int] = []

    async def consume(queue: str) -> None:
        async def note(message) -> None:
            ids.extend(json.loads(message.body)["message_ids"])

        await (await (await rabbit.channel()).get_queue(queue)).consume(note, no_ack=True)

    rabbit.clean()
    redis().flushall()
    for group in {body["group_id"] for body in bodies}:
        rabbit.declare(f"vk-queue-{group}")
        rabbit.run(consume(f"vk-queue-{group}"))
    rabbit.publish("message-new", *bodies)
    process = bench.install.spawn("vk_pipeline", "--no-worker", env=env)
    seconds = _time(rabbit, process, "message-new", lambda: len(ids) >= len(bodies))
    return _rate(ids, bodies, seconds)


def _relay(bench: Bench, rabbit: Rabbit, bodies: list[dict[str, int]]) -> float:
    first, _, last = relay.QUEUES
    for queue in relay.QUEUES:
        rabbit.delete(queue)
        rabbit.declare(queue)
    rabbit.publish(first, *bodies)
    process = bench.install.popen([sys.executable, "-m", relay.__name__, rabbit.address.amqp_url])
    seconds = _time(rabbit, process, first, lambda: rabbit.counts(last)[0] >= len(bodies))
    ids = [json.loads(message.body)["message_id"] for message in rabbit.drain(last)]
    return _rate(ids, bodies, seconds)


def _time(rabbit: Rabbit, process: Process, source: str, is_done: Callable[[], bool]) -> float:
    """From the moment that the process consumes `source`, so that its start-up does not count."""
    process.wait_for(lambda: rabbit.counts(source)[1])
    started = time.perf_counter()
    process.wait_for(is_done, PATIENCE_SECONDS)
    seconds = time.perf_counter() - started
    process.kill_all()
    return seconds


def _rate(ids: list[int], bodies: list[dict[str, int]], seconds: float) -> float:
    if sorted(ids) != [body["message_id"] for body in bodies]:
        raise RuntimeError("An id was lost or repeated.")
    return len(ids) / seconds
