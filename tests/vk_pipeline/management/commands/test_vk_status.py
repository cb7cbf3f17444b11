import json

from django.core.management import call_command

from chat.errors import Invalid
from tests.fixtures.waiting import free_port
from vk_pipeline import state
from vk_pipeline.batching.waiting import WaitingIds


def test_it_needs_no_broker_and_hides_the_address_of_someone_elses(settings, link, capsys):
    settings.AMQP_URL = f"amqp://me:hunter2@127.0.0.1:{free_port()}/"
    community = link()
    waiting = WaitingIds(community.group_id)
    waiting.add(range(1, 106))
    waiting.take(0, at_least=100)
    state.note_error(community.group_id, Invalid("Refused"))

    call_command("vk_status", "--json")
    found = json.loads(capsys.readouterr().out)
    [group] = found["groups"]
    assert "amqp_url" not in found
    assert not found["running"]
    assert (group["waiting"], group["in_flight"], group["last_error"]) == (5, 100, "Refused")

    call_command("vk_status")
    table = capsys.readouterr().out
    assert all(part in table for part in ("not running", str(community.group_id), "105", "Refused"))
