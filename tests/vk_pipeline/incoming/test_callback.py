import json

import pytest
from django.test import Client

from chat.storage.client import redis
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts
from vk_pipeline import keys


@pytest.fixture
def community(link):
    return link(source="callback", confirmation="a1b2c3", secret="s3cret")


def post(event, **changes):
    body = event if isinstance(event, bytes) else json.dumps({"secret": "s3cret"} | event | changes)
    client = Client(enforce_csrf_checks=True)
    response = client.post("/vk/callback", body, content_type="application/json")
    return response.status_code, response.content.decode()


def arrived():
    return [json.loads(fields[b"body"]) for _, fields in redis().xrange(keys.ARRIVALS)]


def test_confirmation_is_answered_with_the_groups_string(community):
    event = {"type": "confirmation", "group_id": community.group_id}
    assert post(event) == post(event, secret=None) == (200, "a1b2c3")
    assert post(event, secret="wrong")[0] == 403


def test_a_repeated_event_is_dropped_and_only_the_id_is_kept(community):
    event = community.vk.receive("half an emoji: \ud83d")
    assert post(event) == post(event) == (200, "ok")
    assert arrived() == [{"group_id": community.group_id, "message_id": 1}]


def test_other_events_are_acknowledged_and_ignored(community):
    assert post(community.vk.receive("hello"), type="message_typing_state") == (200, "ok")
    assert arrived() == []


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"secret": "wrong"}, 403, "secret"),
        ({"secret": "неверно"}, 403, "secret"),
        ({"secret": None}, 403, "secret"),
        ({"secret": "\ud83d"}, 400, "surrogates"),
        ({"group_id": 5}, 404, "not linked"),
        ({"group_id": 2**70}, 400, "group_id"),
        ({"event_id": "x" * 200}, 400, "event_id"),
        ({"object": []}, 400, "object.message"),
        ({"object": {"message": {"id": "x"}}}, 400, "message_id"),
        ({"object": {"message": {"id": 0}}}, 400, "cmid"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(community, changes, status, cause):
    answer = post(community.vk.receive("hello"), **changes)
    assert answer[0] == status
    assert cause in answer[1]
    assert arrived() == []


def test_a_body_that_is_no_event_is_refused():
    bodies = [b"", b"\xff", b"[]", b"[" * 100_000, b" " * 1_000_001]
    assert [post(body)[0] for body in bodies] == [400, 400, 400, 400, 413]


def test_a_community_that_polls_takes_no_callbacks(link):
    assert post(link(source="long_poll").vk.receive("hello"), secret="")[0] == 404


def test_events_wait_for_the_pipeline_and_then_reach_the_channel(any_redis, community, pipeline):
    post(community.vk.receive("direct"))
    post(community.vk.receive("in a conversation", peer_id=2_000_000_001))
    post(community.vk.receive("in another", peer_id=2_000_000_002))
    pipeline.start()
    assert sorted(texts(community.chat_id, 3)) == ["direct", "in a conversation", "in another"]
    wait_until(lambda: arrived() == [])
