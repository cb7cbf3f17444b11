import asyncio

from tests.vk_pipeline.conftest import CommunityFactory
from vk_pipeline.models import Community
from vk_pipeline.worker.supervisor import Supervisor


def test_a_token_that_cannot_be_decrypted_is_logged_and_stops_no_other_community(settings, caplog):
    group_id = CommunityFactory().group_id
    settings.SECRET_KEY = "another key"
    # An error here would end the task group that all communities share.
    asyncio.run(Supervisor(None, fetch=True, demo=False)._serve(Community.objects.get()))
    assert f"Group {group_id} is not served" in caplog.text
    assert "TIDECHAT_OLD_SECRET_KEY" in caplog.text
