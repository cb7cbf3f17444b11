"""No callback is ever posted here, as when VK has given up on them."""

import time

import pytest

from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts
from vk_pipeline import state
from vk_pipeline.demo import methods
from vk_pipeline.demo.community import Refusal
from vk_pipeline.worker import catching_up


@pytest.fixture
def community(link, monkeypatch):
    for module in ("vk.client", "worker.catching_up"):
        monkeypatch.setattr(f"vk_pipeline.{module}.PAGE_SIZE", 2)
    return link(source="callback")


def test_what_came_during_an_outage_is_fetched_once_and_in_order(community, pipeline):
    vk = community.vk
    vk.receive("Before it was linked", date=int(time.time()) - 3600)
    vk.receive("Before the outage")
    pipeline.start()
    assert texts(community.chat_id, 1) == ["Before the outage"]
    pipeline.stop()

    missed = [f"Missed {number}" for number in range(8)]
    for text, customer in zip(missed, [1, 2, 1, 3, 1, 4, 1, 5], strict=True):
        vk.receive(text, customer)
    vk.answer(2, "Answered on VK")
    vk.edit(2, "Edited meanwhile")
    pipeline.start()
    expected = ["Edited meanwhile", *missed, "Answered on VK"]
    texts(community.chat_id, len(expected))
    wait_until(lambda: texts(community.chat_id)[0] == expected[0])
    assert texts(community.chat_id) == expected


def test_an_outage_of_the_web_server_alone_is_made_good_too(community, pipeline, monkeypatch):
    monkeypatch.setattr(catching_up, "EVERY_SECONDS", 0.2)
    community.vk.receive("First")
    pipeline.start()
    texts(community.chat_id, 1)
    community.vk.receive("In a conversation", peer_id=2_000_000_001)
    assert texts(community.chat_id, 2) == ["First", "In a conversation"]
    wait_until(lambda: state.read(community.group_id).caught_up_ids == 2)


def test_a_conversation_that_moves_up_between_pages_is_found(community, pipeline, monkeypatch):
    def write_meanwhile(vk, form):
        if form["offset"] == "2" and len(vk.messages) == 4:
            vk.receive("Again", 1, date=int(time.time()) + 1)
        return methods.get_conversations(vk, form)

    monkeypatch.setitem(methods.METHODS, "messages.getConversations", write_meanwhile)
    for customer in range(1, 5):
        community.vk.receive(str(customer), customer)
    pipeline.start()
    assert texts(community.chat_id, 5) == [*"1234", "Again"]


def test_a_conversation_that_cannot_be_read_holds_up_no_other(community, pipeline, monkeypatch):
    def refuse_one(vk, form):
        if form["peer_id"] == "1":
            raise Refusal(936, "Contact not found")
        return methods.get_history(vk, form)

    monkeypatch.setitem(methods.METHODS, "messages.getHistory", refuse_one)
    community.vk.receive("Unreadable", 1)
    community.vk.receive("Readable", 2)
    pipeline.start()
    assert texts(community.chat_id, 1) == ["Readable"]
    assert "936" in state.read(community.group_id).last_error
