import json
import logging

import pytest

from chat.history.record import Kind
from chat.messages import notices
from tests.fixtures.waiting import free_port, wait_until
from tests.vk_pipeline.harness import records, texts
from vk_pipeline import communities, state
from vk_pipeline.status import group_status
from vk_pipeline.worker import job, retries


@pytest.fixture
def community(link):
    linked = link()
    for text in ("one", "two", "three"):
        linked.vk.receive(text, 77, "Анна К")
    return linked


def queue_batches(rabbit, community, *batches):
    options = {"preview_length": 0, "extended": True, "fields": [], "group_id": community.group_id}
    queue = f"vk-queue-{community.group_id}"
    rabbit.declare(queue)
    rabbit.publish(queue, *({"message_ids": ids, **options} for ids in batches))


def test_messages_are_posted_once_in_order_under_their_senders_name(pipeline, rabbit, community):
    pipeline.start()
    queue_batches(rabbit, community, [2, 1], [1, 2], [2, 3, 404])
    assert texts(community.chat_id, 3) == ["one", "two", "three"]
    assert {each.body.author_name for each in records(community.chat_id)} == {"Анна К"}
    assert community.vk.batch_sizes == [2, 2]


def test_no_worker_leaves_the_queue_to_someone_else(pipeline, rabbit, community):
    pipeline.start(worker=False)
    rabbit.announce(community.group_id, [1])
    assert rabbit.batched_ids(community.group_id, 1) == [1]
    assert rabbit.counts(f"vk-queue-{community.group_id}") == (0, 0)


@pytest.mark.parametrize("code", [6, 10])
def test_a_passing_error_is_retried_through_the_exchange_and_order_holds(
    pipeline, rabbit, community, code, monkeypatch
):
    monkeypatch.setattr(retries, "PATIENCE_SECONDS", 3600)
    community.vk.next_errors.append(code)
    pipeline.start()
    queue_batches(rabbit, community, [1], [2], [3])
    assert texts(community.chat_id, 3) == ["one", "two", "three"]
    assert f"VK error {code}" in state.read(community.group_id).last_error


def test_a_lost_ticket_only_delays_the_retry(pipeline, rabbit, community, monkeypatch):
    async def lose(*arguments):
        pass

    monkeypatch.setattr(retries, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(retries.topology, "publish_retry", lose)
    community.vk.next_errors.append(6)
    pipeline.start()
    queue_batches(rabbit, community, [1])
    assert texts(community.chat_id, 1) == ["one"]


def test_a_long_pause_outlasts_a_restart_and_slows_no_other_group(
    pipeline, rabbit, community, link
):
    other = link()
    other.vk.receive("unaffected")
    community.vk.next_errors.append(29)
    pipeline.start()
    queue_batches(rabbit, community, [1], [2])
    wait_until(lambda: group_status(community.group_id, community)["retry_at"])
    pipeline.stop()
    pipeline.start()
    rabbit.announce(other.group_id, [1])
    assert texts(other.chat_id, 1) == ["unaffected"]
    assert rabbit.counts(f"vk-queue-{community.group_id}") == (2, 0)

    communities.save(community)
    assert texts(community.chat_id, 2) == ["one", "two"]


def test_a_refused_token_pauses_the_group_alerts_and_is_never_shown(
    pipeline, rabbit, community, caplog
):
    caplog.set_level(logging.INFO)
    community.token = "vk1.a.revoked"
    community.save()
    pipeline.start()
    queue_batches(rabbit, community, [1])
    [notice] = wait_until(lambda: records(community.chat_id, Kind.NOTICE))
    community.refresh_from_db()
    assert community.paused
    shown = [notices.words(notice.body), state.read(community.group_id).last_error, caplog.text]
    assert all("VK error 5" in text and "revoked" not in text for text in shown)

    community.token, community.paused = community.vk.token, False
    communities.save(community)
    assert texts(community.chat_id, 1) == ["one"]


def test_a_forbidden_batch_is_parked_until_the_community_is_resumed(pipeline, rabbit, community):
    community.vk.next_errors.append(15)
    pipeline.start()
    queue_batches(rabbit, community, [1], [2])
    assert texts(community.chat_id, 1) == ["two"]
    assert rabbit.counts("vk-parked") == (1, 0)
    communities.save(community)
    assert texts(community.chat_id, 2) == ["two", "one"]


@pytest.mark.parametrize("errors", [[100], [10, 10]])
def test_a_hopeless_batch_is_dead_lettered(pipeline, rabbit, community, errors, monkeypatch):
    monkeypatch.setattr(job, "MAX_ATTEMPTS", 2)
    community.vk.next_errors.extend(errors)
    pipeline.start()
    queue_batches(rabbit, community, [1], [], [2])
    assert texts(community.chat_id, 1) == ["two"]
    refused, empty = rabbit.take("vk-dead-letters", 2)
    assert json.loads(refused.body)["message_ids"] == [1]
    assert f"VK error {errors[-1]}" in refused.headers["reason"]
    assert "message_ids" in empty.headers["reason"]


def test_an_outage_of_vk_costs_no_batch(
    pipeline, rabbit, community, settings, stand_in, monkeypatch
):
    monkeypatch.setattr(job, "MAX_ATTEMPTS", 1)
    settings.TIDECHAT_VK_API_URL = f"http://127.0.0.1:{free_port()}"
    pipeline.start()
    queue_batches(rabbit, community, [1])
    wait_until(lambda: "No usable answer" in state.read(community.group_id).last_error)
    settings.TIDECHAT_VK_API_URL = stand_in.api_url
    assert texts(community.chat_id, 1) == ["one"]
