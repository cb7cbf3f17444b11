"""The short way in has to answer exactly as the usual one does."""

import socket
from contextlib import ExitStack

import httpx
import pytest
from django.test import Client

from config.asgi import THREADS
from tests.chat.live.sockets import Socket

SEND = b'{"text": "hi", "client_id": "k"}'


@pytest.mark.parametrize("who", ["member", "outsider", "nobody"])
@pytest.mark.parametrize(
    ("method", "query", "body"),
    [
        ("POST", "", SEND),
        ("POST", "", b'{"text": ""}'),
        ("POST", "", b'{"text": 5}'),
        ("POST", "", b'{"text": "\\ud800"}'),
        ("POST", "", b"[]"),
        ("POST", "", b"{"),
        ("POST", "", b""),
        pytest.param("POST", "", b'{"text": "%s"}' % (b"x" * 300_000), id="long"),
        ("GET", "", b""),
        ("GET", "?after=1&limit=1", b""),
        ("GET", "?limit=0", b""),
        ("PUT", "", b""),
    ],
)
def test_both_ways_answer_alike(anna, clara, chat, server, who, method, query, body):
    anna.say(chat, "earlier")
    path = f"/api/v1/chats/{chat}/messages{query}"
    headers = {"member": anna.headers, "outsider": clara.headers, "nobody": {}}[who]

    short = httpx.request(method, server.url + path, content=body, headers=headers, timeout=20)
    usual = Client(headers=headers).generic(method, path, body, "application/json")

    assert (short.status_code, short.json()) == (usual.status_code, usual.json())


def test_each_request_has_its_own_language_and_host(anna, chat, server):
    def refusal(**headers):
        reply = client.post(f"/api/v1/chats/{chat}/messages", json={"text": ""}, headers=headers)
        return reply.json()["error"]

    with httpx.Client(base_url=server.url, headers=anna.headers, timeout=20) as client:
        for _ in range(10):
            assert refusal()["message"] == "This message is empty."
            assert not refusal(**{"Accept-Language": "ru"})["message"].isascii()
            assert not refusal(Cookie="django_language=ru")["message"].isascii()
            assert refusal(Host="elsewhere.example")["code"] == "bad_request"


def test_a_login_needs_its_csrf_token(anna, chat, server):
    client = Client()
    client.force_login(anna.user)
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}

    def send(**headers):
        with httpx.Client(cookies=cookies | {"csrftoken": "a" * 32}, timeout=20) as browser:
            return browser.post(
                f"{server.url}/api/v1/chats/{chat}/messages", content=SEND, headers=headers
            )

    assert send().json()["error"]["code"] == "csrf"
    assert (
        send(**{"X-CSRFToken": "a" * 32, "Origin": "https://elsewhere.example"}).status_code == 403
    )
    assert send(**{"X-CSRFToken": "a" * 32}).json()["seq"] == 1


def test_talk_goes_on_while_slow_uploads_hold_every_usual_thread(anna, boris, chat, server):
    address, path = httpx.URL(server.url), f"/api/v1/chats/{chat}"
    unfinished = (
        f"POST {path}/files HTTP/1.1\r\nHost: {address.host}\r\n"
        f"Authorization: {anna.headers['Authorization']}\r\nExpect: 100-continue\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 100000\r\n\r\n"
    )
    with ExitStack() as uploads, httpx.Client(base_url=address, headers=anna.headers) as client:
        for _ in range(THREADS):
            upload = uploads.enter_context(socket.create_connection((address.host, address.port)))
            upload.sendall(unfinished.encode())
            # Sent once a thread has begun to read the body.
            assert upload.recv(100).startswith(b"HTTP/1.1 100 ")

        listener = Socket(server, boris.headers)
        uploads.callback(listener.connection.close)
        sent = client.post(f"{path}/messages", content=SEND, timeout=20).json()

        assert listener.expect("message")["message"] == sent
        assert client.get(f"{path}/messages", timeout=20).json()["messages"] == [sent]
