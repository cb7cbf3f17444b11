import httpx
from prometheus_client.parser import text_string_to_metric_families

from ops.stores import health
from tests.chat.live.sockets import Socket
from tests.delayed.schedule import HOUR, plant, run_once
from tests.fixtures.waiting import wait_until
from tests.people import Caller, channel_of


def test_health_follows_each_store(install):
    web = install.web()

    def ask():
        return httpx.get(f"{web.url}/healthz", trust_env=False, timeout=60)

    assert ask().json() == {"mysql": "ok", "redis": "ok"}
    for store in "redis", "mysql":
        with install.down(store):
            answer = ask()
        assert answer.status_code == 503
        assert [name for name, text in answer.json().items() if "is not available" in text] == [
            store
        ]
        wait_until(lambda: ask().status_code == 200)


def test_health_names_a_frozen_store_and_leaves_one_check_waiting(client, commands, monkeypatch):
    monkeypatch.setattr(health, "DEADLINE_SECONDS", 1)
    with commands.frozen("redis"):
        answer = client.get("/healthz")
        assert health.PROBES["redis"].start() is health.PROBES["redis"].start()
    assert answer.status_code == 503
    assert answer.json()["redis"] == "Redis is not available: it has not answered for 1 s."
    wait_until(lambda: client.get("/healthz").status_code == 200)


def test_metrics_need_their_token(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.TIDECHAT_METRICS_TOKEN = "right"
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_one_process_reports_what_another_did(client, settings, commands, command):
    settings.TIDECHAT_METRICS_TOKEN = "right"
    web, anna = commands.web(env={"TIDECHAT_METRICS_TOKEN": "right"}), Caller()
    chat = channel_of(anna)
    plant(anna, chat, ahead=HOUR)
    plant(anna, chat, ahead=-5000)
    run_once()
    command("prune_history")
    socket = Socket(web, anna.headers)
    url = f"{web.url}/api/v1/chats/{chat}/messages"
    httpx.post(url, json={"text": "hi"}, headers=anna.headers, trust_env=False, timeout=60)

    def total(name, **labels):
        text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text
        samples = [one for family in text_string_to_metric_families(text) for one in family.samples]
        named = [one for one in samples if one.name == f"tidechat_{name}"]
        return sum(one.value for one in named if labels.items() <= one.labels.items())

    wait_until(lambda: total("send_seconds_count") == total("sockets") == 1)
    socket.connection.close()
    assert (total("up"), total("delayed_messages", state="pending")) == (2, 1)
    assert total("delivery_lateness_seconds", quantile="0.5") >= 5
    assert total("redis_limit_bytes") > total("redis_used_bytes") > 0
    assert total("prune_timestamp_seconds") > 0
