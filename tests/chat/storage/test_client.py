"""The whole product on a cluster, and through a Sentinel failover, by REDIS_URL alone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event

import httpx
import pytest
from redis import RedisError

from chat.error_reports import describe
from chat.history import read
from chat.history.span import span
from chat.storage.client import connect
from tests.chat.live.sockets import Socket
from tests.fixtures.certificate import make_certificate
from tests.fixtures.topologies import Node, sentinel_service
from tests.fixtures.waiting import free_port, wait_until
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

    for chat in chats:
        anna.say(chat, "newer")
    anna.patch("/me/settings", {"history": {"type": "count", "value": 1}})
    assert commands.manage("prune_history", "--now", "--json").json()["removed"] >= len(chats)
    assert {anna.texts(chat)[0] for chat in chats} == {"newer"}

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


@pytest.mark.parametrize("data_over_tls", [False, True])
def test_sentinels_with_their_own_password_and_tls(tmp_path, data_over_tls):
    certificate, key = make_certificate(tmp_path)
    tls = [f"tls-cert-file {certificate}", f"tls-key-file {key}", f"tls-ca-cert-file {certificate}"]
    data_port, sentinel_port = free_port(), free_port()
    with ExitStack() as running:
        primary = Node(tmp_path, f"tls-port {data_port}", *tls, password="for-data")
        running.callback(primary.kill)
        watch = [
            f"sentinel monitor chat 127.0.0.1 {data_port if data_over_tls else primary.port} 1",
            "sentinel auth-pass chat for-data",
            f"tls-replication {'yes' if data_over_tls else 'no'}",
            f"tls-port {sentinel_port}",
        ]
        running.callback(Node(tmp_path, *watch, *tls, sentinel=True, password="p@ss&word").kill)

        url = (
            f"{'rediss' if data_over_tls else 'redis'}+sentinel://:for-data@127.0.0.1:{sentinel_port}"
            f"/chat/0?sentinel_ssl=true&ssl_ca_certs={certificate}&ssl_certfile={certificate}"
            f"&ssl_keyfile={key}&sentinel_password="
        )
        connect(url + "p%40ss%26word").set("reached", 1)
        assert primary.client.exists("reached")
        with pytest.raises(RedisError) as refusal:
            connect(url + "mistyped").ping()
        told = describe(refusal.value).message
        assert "AuthenticationError" in told and "mistyped" not in told and "for-data" not in told


def test_a_silent_redis_fails_the_call(commands):
    connect(commands.env["REDIS_URL"]).ping()
    with commands.frozen("redis"), pytest.raises(RedisError, match="Timeout"):
        connect(commands.env["REDIS_URL"]).ping()
