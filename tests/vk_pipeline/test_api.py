import pytest
from django.test import Client

from chat.factories import ChatFactory, ChatMemberFactory, UserFactory
from chat.identity.actor import Actor
from chat.messages import actions
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts


@pytest.fixture
def community(link, arrive):
    linked = link(chat=ChatFactory(private=True))
    arrive(linked, "Are you open?")
    linked.clerk = ChatMemberFactory(chat=linked.chat).user
    return linked


def call(user, path, **data):
    client = Client()
    client.force_login(user)
    return client.post(f"/api/v1{path}", data, content_type="application/json")


def reply(community, user=None, seq=1, **data):
    path = f"/chats/{community.chat_id}/messages/{seq}/vk-reply"
    return call(user or community.clerk, path, **{"text": "Yes", **data})


def test_a_reply_quotes_the_original_and_a_repeat_posts_nothing(community):
    message = reply(community, client_id="a").json()["message"]
    assert (message["author"], message["reply_to"]["seq"]) == (community.clerk.username, 1)
    assert message["extra"]["vk_reply"]["status"] == "pending"
    assert reply(community, client_id="a").json()["message"]["seq"] == message["seq"]


def test_a_scheduled_reply_goes_to_vk_only_once_it_is_delivered(community, pipeline):
    pipeline.start()
    delayed = reply(community, text="Later", send_at="in 2 hours").json()["delayed"]
    reply(community, text="Now")
    wait_until(lambda: community.vk.sent)
    assert call(community.clerk, f"/delayed/{delayed['id']}/send").status_code == 200
    wait_until(lambda: len(community.vk.sent) == 2)
    assert [each["message"] for each in community.vk.sent] == ["Now", "Later"]


def test_refusals_name_their_cause_and_post_nothing(community):
    def refusal(**arguments):
        response = reply(community, **arguments)
        return response.status_code, response.json()["error"]["code"]

    actions.send(Actor.of(community.clerk), community.chat_id, "Between us")
    assert refusal(user=UserFactory()) == (404, "unknown_chat")
    assert refusal(seq=2) == (400, "not_from_vk")
    assert refusal(seq=3) == (404, "not_found")
    assert refusal(text=" ") == (400, "text_empty")
    assert refusal(text="x" * 9001) == (400, "text_too_long")
    assert refusal(send_at="2001-01-01T00:00Z")[0] == 400
    community.delete()
    assert refusal() == (409, "vk_not_linked")
    assert texts(community.chat_id) == ["Are you open?", "Between us"]
