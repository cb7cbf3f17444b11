"""The real Alertmanager, with its own templates, through a webhook and through the Web API."""

import json
import os
import shutil
from datetime import UTC, datetime

import httpx
import pytest
from playwright.sync_api import expect

from ops.servers.server import exchange
from tests.fixtures.waiting import free_port
from tests.integrations.webhooks.test_endpoint import Hook

SILENCE = {"type": "button", "text": "Silence", "url": "https://alerts.example/silence"}


@pytest.fixture
def alertmanager(server, commands, anna, bot, room, tmp_path):
    program = shutil.which("prometheus-alertmanager") or shutil.which("alertmanager")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Alertmanager is not installed.")
    as_bot = {
        "api_url": f"{server.url}/slack/api/chat.postMessage",
        "http_config": {"authorization": {"credentials": bot.token}},
    }
    common = {"channel": "#night-ops", "send_resolved": True, "actions": [SILENCE]}
    ways = [common | as_bot, common | {"api_url": server.url + Hook(anna, room).path}]
    route = {"receiver": "chat", "group_wait": "0s", "group_interval": "1s"}
    config = tmp_path / "alertmanager.yml"
    config.write_text(
        json.dumps({"route": route, "receivers": [{"name": "chat", "slack_configs": ways}]})
    )
    port = free_port()
    options = {"config.file": config, "storage.path": tmp_path, "cluster.listen-address": ""}
    options["web.listen-address"] = f"127.0.0.1:{port}"
    process = commands.popen([program, *(f"--{name}={value}" for name, value in options.items())])
    process.wait_for(lambda: exchange(port, b"GET /-/ready HTTP/1.0\r\n\r\n"))
    process.url = f"http://127.0.0.1:{port}/api/v2/alerts"
    return process


def test_firing_and_resolved_differ_at_a_glance(alertmanager, anna, room, open_page):
    alert = {"labels": {"alertname": "DiskFull"}, "startsAt": "2020-01-01T00:00:00Z"}
    httpx.post(alertmanager.url, json=[alert], timeout=30).raise_for_status()
    alertmanager.wait_for(lambda: len(anna.texts(room)) == 2)
    ended = alert | {"endsAt": datetime.now(UTC).isoformat()}
    httpx.post(alertmanager.url, json=[ended], timeout=30).raise_for_status()
    alertmanager.wait_for(lambda: len(anna.texts(room)) == 4)

    page = open_page(anna.user, f"/chats/{room}")
    for color, word in (("red", "FIRING"), ("green", "RESOLVED")):
        quotes = page.locator(f"blockquote[data-color={color}]")
        expect(quotes).to_contain_text([word, word])
        expect(quotes.locator("a.button")).to_have_text(["Silence", "Silence"])
    expect(page.get_by_role("link", name="Silence")).to_have_count(4)
