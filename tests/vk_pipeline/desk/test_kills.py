from collections import defaultdict
from random import Random

import pytest

from chat.history.read import scan
from chat.history.span import span
from tests.vk_pipeline.desk.conftest import path, queue
from vk_pipeline import health
from vk_pipeline.desk.records import delivery_of

WAVES, MESSAGES, CUSTOMERS, ANSWERS = 3, 300, 60, 6


@pytest.mark.timeout(600)
@pytest.mark.parametrize("default_queue_type", ["classic", "quorum"])
def test_through_random_kills_each_message_is_in_its_thread_once_and_each_answer_goes_once(
    shop, anna, rabbit, spawn
):
    chance, written, answered = Random(21), defaultdict(list), []
    env = {"TIDECHAT_VK_FLUSH_SECONDS": "0.1"}

    def start():
        process = spawn("vk_pipeline", env=env)
        process.wait_for(lambda: health.read() and rabbit.counts("message-new"))
        return process

    def is_done():
        records = [entry.record for entry in scan(shop.chat_id)]
        everything = WAVES * MESSAGES + len(answered)
        return len(records) >= everything and "pending" not in map(delivery_of, records)

    for wave in range(WAVES):
        process, first_id = start(), shop.vk.last_id + 1
        for number in range(MESSAGES):
            # Each wave has new customers too, so kills fall between a first message and its row.
            peer_id = chance.randint(1, CUSTOMERS * (wave + 1))
            written[peer_id].append(f"Question {wave} {number}")
            shop.vk.receive(written[peer_id][-1], peer_id, "The Same Name")
        for one in queue(anna, shop)[:ANSWERS]:
            answered.append((str(one["peer_id"]), f"Answer {len(answered)}"))
            anna.post(path(shop, one["peer_id"], "answers"), {"text": answered[-1][1]})
        goal = span(shop.chat_id).last_seq + chance.randint(1, MESSAGES // 2)
        rabbit.announce(shop.group_id, range(first_id, shop.vk.last_id + 1))
        process.wait_for(lambda goal=goal: span(shop.chat_id).last_seq >= goal, timeout=180)
        process.kill_all()
    start().wait_for(is_done, timeout=180)

    threads = defaultdict(list)
    for seq, record, _replies in scan(shop.chat_id):
        if "vk" in record.body.extra:
            threads[record.body.thread or seq].append(record.body.text)
    assert {one["peer_id"]: threads[one["thread"]] for one in queue(anna, shop)} == written
    assert len(threads) == len(written)
    assert answered
    assert [(one["peer_id"], one["message"]) for one in shop.vk.sent] == answered
