import signal

from tests.fixtures.waiting import free_port
from vk_pipeline import health


def test_an_outside_program_finds_the_broker_and_consumes_batches(spawn, manage, rabbit, group_id):
    process = spawn("vk_pipeline", "--no-worker")
    process.wait_for(health.read)
    rabbit.announce(group_id, range(1, 131))
    assert rabbit.batched_ids(group_id, 130) == list(range(1, 131))

    found = manage("vk_status", "--json").json()
    assert (found["amqp_url"], found["running"]) == (rabbit.address.amqp_url, True)
    [group] = found["groups"]
    assert (group["group_id"], group["waiting"], group["permit"]) == (group_id, 0, True)
    assert group["last_message_at"]

    process.send_signal(signal.SIGTERM)
    assert process.wait(60) == 0
    assert "Traceback" not in process.err
    assert health.read() is None


def test_a_broker_that_is_not_there_is_named(manage):
    env = {"AMQP_URL": f"amqp://me:hunter2@127.0.0.1:{free_port()}/"}
    failed = manage("vk_pipeline", env=env, check=False)
    assert failed.returncode
    assert "cannot start" in failed.err
    assert "hunter2" not in failed.err
