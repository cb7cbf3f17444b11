import asyncio

import pytest

from tests.fixtures.waiting import free_port
from vk_pipeline.payloads import Batch
from vk_pipeline.vk.client import VkClient, new_http_client
from vk_pipeline.vk.errors import VkError, VkUnreachable
from vk_pipeline.vk.rate_limit import RateLimit

BATCH = Batch(message_ids=[1], preview_length=0, extended=True, fields=[], group_id=7)


def fetch(token, times=1):
    async def call():
        async with new_http_client() as http:
            client = VkClient(http, RateLimit(), 7, token)
            return await asyncio.gather(*(client.get_messages(BATCH) for _ in range(times)))

    return asyncio.run(call())


def test_a_burst_stays_within_the_rate_limit(stand_in):
    vk = stand_in.add_community(7)
    vk.receive("hello")
    assert [reply.items[0].text for reply in fetch(vk.token, times=30)] == ["hello"] * 30
    assert not vk.refusals


def test_a_token_that_vk_echoes_is_left_out_of_the_error(stand_in):
    stand_in.add_community(7)
    with pytest.raises(VkError) as raised:
        fetch("vk1.a.revoked")
    assert str(raised.value) == "VK error 5: User authorization failed: [token]"


def test_no_answer_is_not_a_refusal(settings):
    settings.TIDECHAT_VK_API_URL = f"http://127.0.0.1:{free_port()}/method"
    with pytest.raises(VkUnreachable, match="ConnectError"):
        fetch("vk1.a.token")
