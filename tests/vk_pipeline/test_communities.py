from chat.factories import ChatFactory
from chat.history.record import Kind
from tests.vk_pipeline.harness import records
from vk_pipeline import communities
from vk_pipeline.models import Community


def test_paused_archived_and_demo_communities_are_not_served(link):
    served, demo = link(), link(is_demo=True)
    link(paused=True)
    link(chat=ChatFactory(archived=True))
    assert communities.active(demo=False).keys() == {served.group_id}
    assert communities.active(demo=True).keys() == {demo.group_id}


def test_a_refusal_of_the_old_token_does_not_pause_the_new_one(link):
    stale = link()
    communities.save(Community.objects.get())
    communities.pause(stale, "VK error 5")
    assert not Community.objects.get().paused
    assert records(stale.chat_id, Kind.NOTICE) == []
