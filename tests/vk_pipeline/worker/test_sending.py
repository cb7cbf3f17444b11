import pytest

from chat.factories import ChatMemberFactory
from chat.identity.actor import Actor
from chat.messages import actions
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import records
from vk_pipeline import replies


@pytest.fixture
def community(link, arrive):
    linked = link()
    arrive(linked, "Are you open?")
    linked.clerk = Actor.of(ChatMemberFactory(chat=linked.chat).user)
    return linked


def reply(community, text):
    body = replies.compose_reply(community.clerk, community.chat_id, 1, text)
    return actions.post(community.clerk, community.chat_id, body)


def outcomes(community):
    def settled():
        marks = [each.body.extra.get("vk_reply") for each in records(community.chat_id)]
        marks = [mark for mark in marks if mark]
        return all(mark["status"] != "pending" for mark in marks) and marks

    return [(mark["status"], mark.get("error")) for mark in wait_until(settled)]


def sent(community):
    return [(each["peer_id"], each["message"]) for each in community.vk.sent]


def test_only_an_explicit_reply_goes_to_vk(community, pipeline):
    actions.send(community.clerk, community.chat_id, "Who takes this?")
    actions.send(community.clerk, community.chat_id, "An odd question", reply_to=1)
    actions.delete(community.clerk, community.chat_id, reply(community, "Regretted").seq)
    reply(community, "Yes")
    reply(community, "Yes")
    pipeline.start(worker=False)
    assert outcomes(community) == [("sent", None)] * 2
    assert sent(community) == [("77", "Yes")] * 2


def test_a_crash_after_sending_does_not_send_twice(community, pipeline, monkeypatch):
    settle, crashes = replies.settle, [ConnectionError()]

    def crash_once(*arguments):
        if crashes:
            raise crashes.pop()
        settle(*arguments)

    monkeypatch.setattr(replies, "settle", crash_once)
    reply(community, "First")
    reply(community, "Second")
    pipeline.start()
    assert outcomes(community) == [("sent", None)] * 2
    assert sent(community) == [("77", "First"), ("77", "Second")]


def test_a_refused_reply_says_why_and_holds_up_no_other(community, pipeline):
    community.vk.next_errors.append(901)
    reply(community, "Refused")
    reply(community, "Taken")
    pipeline.start()
    assert outcomes(community) == [("failed", "VK error 901: Rehearsed error"), ("sent", None)]
    assert sent(community) == [("77", "Taken")]


def test_a_reply_never_goes_out_in_another_communitys_name(community, pipeline, link):
    reply(community, "Yes")
    chat = community.chat
    community.delete()
    successor = link(chat=chat)
    pipeline.start()
    assert outcomes(successor) == [("failed", "The channel is linked to another community now.")]
    assert successor.vk.sent == []
