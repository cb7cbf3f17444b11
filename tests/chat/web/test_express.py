"""The short way in has to answer exactly as the usual one does."""

import httpx
import pytest
from django.test import Client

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
