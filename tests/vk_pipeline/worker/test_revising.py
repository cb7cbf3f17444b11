"""Edits on VK, answers given there, and our own answers as VK reports them back."""

import pytest

from chat.factories import ChatMemberFactory
from chat.identity.actor import Actor
from chat.messages import actions
from chat.storage.client import redis
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import records, texts
from vk_pipeline import keys, replies, state
from vk_pipeline.incoming import arrivals, events
from vk_pipeline.worker import fetching


@pytest.fixture
def community(link, pipeline):
    linked = link(source="long_poll")
    state.write(linked.group_id, long_poll_ts="0")
    linked.vk.receive("Are you open?", 77, "Анна К")
    linked.clerk = Actor.of(ChatMemberFactory(chat=linked.chat).user)
    pipeline.start()
    texts(linked.chat_id, 1)
    return linked


def answer(community, text):
    body = replies.compose_reply(community.clerk, community.chat_id, 1, text)
    actions.post(community.clerk, community.chat_id, body)
    wait_until(lambda: not any(map(replies.is_pending, records(community.chat_id))))


def test_an_edit_changes_the_message_in_its_place(community):
    actions.react(community.clerk, community.chat_id, 1, "👍", on=True)
    community.vk.edit(1, "On Sunday?", attachments=[community.vk.attachment("photo")])
    wait_until(lambda: texts(community.chat_id) == ["On Sunday?"])
    [record] = records(community.chat_id)
    assert record.body.edited_at
    assert (len(record.body.files), list(record.body.reactions)) == (1, ["👍"])


def test_an_edit_during_the_fetch_of_another_is_not_lost(community, monkeypatch):
    post, later = fetching.post, ["Third"]

    def edit_again(*arguments):
        if later:
            community.vk.edit(1, later.pop())
            wait_until(lambda: redis().scard(keys.of_group(community.group_id, "edited")))
        post(*arguments)

    monkeypatch.setattr(fetching, "post", edit_again)
    community.vk.edit(1, "Second")
    wait_until(lambda: texts(community.chat_id) == ["Third"])


def test_an_edit_does_not_bring_back_what_was_deleted_here(community):
    owner = ChatMemberFactory(chat=community.chat, role="owner").user
    actions.delete(Actor.of(owner), community.chat_id, 1)
    community.vk.edit(1, "Back again")
    community.vk.receive("Next", 77)
    assert texts(community.chat_id, 1) == ["Next"]


def test_an_answer_on_vk_is_shown_and_our_own_is_not_repeated(community, rabbit):
    answer(community, "From here")
    # As another program might, and without the `random_id` that VK does not promise.
    del community.vk.messages[0, 2]["random_id"]
    rabbit.announce(community.group_id, [2])
    community.vk.names[5] = "Пётр И"
    community.vk.answer(77, "From VK", admin_author_id=5)
    assert texts(community.chat_id, 3) == ["Are you open?", "From here", "From VK"]
    body = records(community.chat_id)[-1].body
    assert (body.author_name, body.thread, body.extra["vk"]["out"]) == (
        "Demo Shop (Пётр И)",
        1,
        True,
    )


def test_our_answer_follows_an_edit_on_vk(community):
    answer(community, "Until **five**")
    community.vk.edit(2, "Until six")
    wait_until(lambda: texts(community.chat_id) == ["Are you open?", "Until six"])


def test_another_programs_consumer_gets_only_new_questions(link, pipeline, rabbit):
    vk = link().vk
    for event in (vk.receive("One"), vk.answer(1, "Yes"), vk.edit(1, "Uno"), vk.receive("Two")):
        arrivals.accept(events.parse(event))
    pipeline.start(worker=False)
    assert rabbit.batched_ids(vk.group_id, 2) == [1, 3]
