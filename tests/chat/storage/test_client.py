"""The whole product on a cluster, and through a Sentinel failover, by REDIS_URL alone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import httpx
import pytest

from chat.history import read
from chat.history.span import span
from tests.chat.live.sockets import Socket
from tests.fixtures.topologies import sentinel_service
from tests.fixtures.waiting import wait_until
from tests.people import Caller, channel_of


@pytest.mark.usefixtures("on_cluster")
def test_on_a_cluster(commands):
    anna = Caller()
    chats = [channel_of(anna) for _ in range(16)]
    server = commands.web()
    socket = Socket(server, anna.headers)

    for chat in chats:
        anna.say(chat, "hello")
    assert {socket.expect("message")["chat_id"] for _ in chats} == set(chats)

    made = commands.manage("create_test_delayed", "--count", 50, "--spread", 0, "--json").json()
    assert commands.manage("deliver_delayed", "--once", "--json").json()["delivered"] == 50
    assert span(made["chat_id"]).last_seq == 50

    anna.patch("/me/settings", {"history": {"type": "count", "value": 1}})
    assert commands.manage("prune_history", "--now", "--json").json()["removed"] >= len(chats)
    assert {len(anna.texts(chat)) for chat in chats} == {1}

    anna.user.set_password("a long enough password")
    anna.user.save()
    with httpx.Client(base_url=server.url, follow_redirects=True, timeout=30) as browser:
        token = browser.get("/login").cookies["csrftoken"]
        form = {"username": anna.username, "password": "a long enough password"}
        browser.post("/login", data=form | {"csrfmiddlewaretoken": token})
        assert browser.get("/api/v1/me").json()["id"] == anna.id


def test_through_a_failover_under_load(commands, settings, tmp_path):
    with sentinel_service(tmp_path) as (url, primary):
        settings.REDIS_URL = commands.env["REDIS_URL"] = url
        anna = Caller()
        chat = channel_of(anna)
        server = commands.web()
        socket = Socket(server, anna.headers)
        acknowledged, enough = [], Event()

        def keep_sending(name):
            number, path = 0, f"/api/v1/chats/{chat}/messages"
            with httpx.Client(base_url=server.url, headers=anna.headers, timeout=30) as client:
                while not enough.wait(0.02):
                    text = f"{name} {number}"
                    with suppress(httpx.TransportError):
                        reply = client.post(path, json={"text": text, "client_id": text})
                        assert reply.status_code in {200, 503}, reply.text
                        if reply.is_success:
                            acknowledged.append(text)
                            number += 1

        with ThreadPoolExecutor() as threads:
            senders = threads.map(keep_sending, "abc")
            try:
                wait_until(lambda: len(acknowledged) > 30)
                replicated = acknowledged.copy()
                written = primary.client.info()["master_repl_offset"]
                wait_until(lambda: primary.client.info()["slave0"]["offset"] >= written)
                primary.kill()
                socket.expect("resync")
                at_risk_until = len(acknowledged)
                socket.expect("message")
                wait_until(lambda: len(acknowledged) > at_risk_until + 30)
            finally:
                enough.set()
            list(senders)

        stored = [entry.record.body.text for entry in read.scan(chat)]
        assert len(stored) == len(set(stored))
        # Only what the replica had not been sent when its primary died may be missing.
        assert {*replicated, *acknowledged[at_risk_until:]} <= set(stored)
