from chat.factories import UserFactory
from chat.models import ChatMember
from tests.vk_pipeline.harness import texts
from vk_pipeline.models import Community
from vk_pipeline.status import status


def test_the_demo_runs_the_whole_path_and_leaves_real_communities_alone(manage, rabbit, link):
    admin, real = UserFactory(is_staff=True), link(source="long_poll")
    result = manage("vk_demo", "--groups", "2", "--count", "400", "--json").json()
    assert (result["messages"], result["replies"], result["refused_calls"]) == (400, 2, 0)
    assert [len(texts(chat_id)) for chat_id in result["chat_ids"]] == [201, 201]
    assert ChatMember.objects.filter(user=admin).count() == 2
    assert list(Community.objects.filter(paused=False)) == [real]
    assert [group["group_id"] for group in status()["groups"]] == [real.group_id]
    assert rabbit.counts("vk-queue-9000000001") is None
