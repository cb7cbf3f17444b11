import pytest

from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.harness import texts
from vk_pipeline import state


@pytest.fixture
def community(link, pipeline):
    linked = link(source="long_poll")
    pipeline.start()
    wait_until(lambda: state.read(linked.group_id).long_poll_ts)
    return linked


def test_events_from_while_it_was_stopped_are_not_missed(community, pipeline):
    community.vk.receive("before")
    texts(community.chat_id, 1)
    pipeline.stop()
    community.vk.events.append({"type": "message_new", "group_id": community.group_id})
    community.vk.receive("meanwhile")
    pipeline.start()
    assert texts(community.chat_id, 2) == ["before", "meanwhile"]
    assert "unreadable" in state.read(community.group_id).last_error


@pytest.mark.parametrize("failed", [1, 2, 3])
def test_it_recovers_as_each_failure_asks(community, failed):
    with community.vk.changed:
        community.vk.next_poll_failures.append(failed)
        community.vk.receive("during")
    wait_until(lambda: state.read(community.group_id).long_poll_ts == "1")
    community.vk.receive("after")
    assert sorted(texts(community.chat_id, 2)) == ["after", "during"]
    assert ("skipped" in state.read(community.group_id).last_error) == (failed != 2)
