from prometheus_client.parser import text_string_to_metric_families

from chat.errors import Invalid
from tests.vk_pipeline.conftest import CommunityFactory
from vk_pipeline import health, state
from vk_pipeline.batching.waiting import WaitingIds


def test_the_pipeline_and_each_group_are_reported(client, settings):
    def figures():
        text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text
        samples = [one for family in text_string_to_metric_families(text) for one in family.samples]
        return {
            (one.name.removeprefix("tidechat_vk_"), *one.labels.values()): one.value
            for one in samples
        }

    settings.TIDECHAT_METRICS_TOKEN = "right"
    CommunityFactory(group_id=7, paused=True)
    WaitingIds(7).add([1, 2, 3])
    state.note_error(7, Invalid("Refused"))
    stopped = figures()
    assert (stopped["running",], stopped["paused", "7"], stopped["waiting_ids", "7"]) == (0, 1, 3)
    assert stopped["errors_total", "7"] == 1
    assert stopped["last_error_timestamp_seconds", "7"] == state.read(7).last_error_at / 1000
    assert ("dead_letters",) not in stopped

    health.report(health.Health(dead_letters=2))
    running = figures()
    assert (running["running",], running["dead_letters",], running["parked",]) == (1, 2, 0)
