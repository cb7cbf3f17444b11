import re

import httpx
import pytest

from chat.factories import UserFactory
from chat.models import ChatMember
from tests.people import Caller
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


def test_with_stay_it_serves_a_short_queue_whose_customers_answer_back(spawn, rabbit):
    process = spawn("vk_demo", "--groups", "1", "--count", "50", "--stay")
    process.wait_for(lambda: "Customers are waiting" in process.out + process.err, timeout=180)
    chat_id = Community.objects.get().chat_id
    setup_url, desk_url = re.findall(r"http://\S+", process.err.rpartition("First create")[2])
    assert desk_url.endswith(f"/chats/{chat_id}/desk")
    visit = {"trust_env": False, "timeout": 90}
    assert "Create the administrator" in httpx.get(setup_url, **visit).text
    assert httpx.get(desk_url, **visit).headers["Location"].startswith("/login")

    newcomer, desk = Caller(is_staff=True), f"/chats/{chat_id}/vk"
    process.wait_for(lambda: newcomer.get("/vk/links")["links"])
    waiting = newcomer.get(f"{desk}/conversations?state=waiting")["conversations"]
    assert [one["name"] for one in waiting[:3]] == ["Olga Smirnova", "Иван Петров", "Иван Петров"]
    assert newcomer.get(f"{desk}/saved-answers")["saved_answers"]
    olga = f"{desk}/conversations/{waiting[0]['peer_id']}"
    assert len(newcomer.get(f"{olga}/earlier")["earlier"]) == 1
    newcomer.post(f"{olga}/answers", {"text": "We will send a new lid."})
    process.wait_for(lambda: "Thank you!" in texts(chat_id))

    process.terminate()
    assert process.wait(90) == 0
    with pytest.raises(httpx.ConnectError):
        httpx.get(desk_url, **visit)
