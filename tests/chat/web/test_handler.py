"""The real server: what Django's test client skips, and clients that are slow."""

import asyncio
import gc
import os
import socket
from contextlib import ExitStack

import httpx
import pytest
from django.core.handlers.asgi import ASGIRequest
from django.test import Client

from chat.web import bodies, handler
from chat.web.handler import Handler
from chat.web.pools import Pools
from config.asgi import THREADS
from tests.chat.live.sockets import Socket
from tests.fixtures.waiting import wait_until
from tests.people import Caller

SEND = b'{"text": "hi", "client_id": "k"}'
ALL_THREADS = sum(THREADS.values())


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
def test_the_server_answers_as_the_test_client(anna, clara, chat, server, who, method, query, body):
    anna.say(chat, "earlier")
    path = f"/api/v1/chats/{chat}/messages{query}"
    headers = {"member": anna.headers, "outsider": clara.headers, "nobody": {}}[who]

    served = httpx.request(method, server.url + path, content=body, headers=headers, timeout=20)
    tested = Client(headers=headers).generic(method, path, body, "application/json")

    assert (served.status_code, served.json()) == (tested.status_code, tested.json())


def test_sending_and_paging_get_the_https_redirect_and_hsts(anna, chat, commands):
    site = commands.web({"TIDECHAT_PUBLIC_URL": "https://chat.example.com"})
    path, headers = f"/api/v1/chats/{chat}/messages", anna.headers | {"Host": "chat.example.com"}

    with httpx.Client(base_url=site.url, headers=headers, timeout=20) as client:
        for method in ("POST", "GET"):
            plain = client.request(method, path, content=SEND)
            assert plain.headers["Location"] == f"https://chat.example.com{path}"
            assert len(anna.texts(chat)) == (method == "GET")

            secure = client.request(
                method, path, content=SEND, headers={"X-Forwarded-Proto": "https"}
            )
            assert secure.status_code == 200
            assert secure.headers["Strict-Transport-Security"] == "max-age=31536000"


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


def begin(stack, server, caller, request_line, *headers):
    """A client that sends these lines and then neither writes nor reads."""
    address = httpx.URL(server.url)
    client = stack.enter_context(socket.socket())
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(20)
    client.connect((address.host, address.port))
    login = f"Authorization: {caller.headers['Authorization']}"
    lines = [f"{request_line} HTTP/1.1", f"Host: {address.host}", login, *headers, "", ""]
    client.sendall("\r\n".join(lines).encode())
    return client


def begin_upload(stack, server, caller, chat):
    form = "Content-Type: multipart/form-data; boundary=b"
    headers = "Expect: 100-continue", form, "Content-Length: 1000000"
    return begin(stack, server, caller, f"POST /api/v1/chats/{chat}/files", *headers).recv(12)


def crowd(owner, chat):
    """More people than there are threads."""
    people = [Caller(f"slow{number}") for number in range(ALL_THREADS)]
    for person in people:
        owner.post(f"/chats/{chat}/members", {"username": person.username})
    return people


def assert_site_works(server, writer, reader, chat):
    path = f"/api/v1/chats/{chat}"
    listener = Socket(server, reader.headers)
    with (
        listener.connection,
        httpx.Client(base_url=server.url, headers=writer.headers, timeout=20) as client,
    ):
        sent = client.post(f"{path}/messages", content=SEND).json()
        assert listener.expect("message")["message"] == sent
        assert client.get(f"{path}/messages").json()["messages"][-1] == sent
        assert client.post(f"{path}/files", files={"file": b"x" * 200_000}).status_code == 200
        for other in ("/login", "/healthz", "/api/v1/chats", "/api/v1/search?q=hi"):
            assert client.get(other).status_code == 200


def test_silent_uploads_hold_no_thread(anna, boris, chat, server):
    with ExitStack() as stack:
        for person in crowd(anna, chat):
            assert begin_upload(stack, server, person, chat) == b"HTTP/1.1 100"
        assert_site_works(server, anna, boris, chat)


def test_stalled_downloads_hold_no_thread_and_end_whole(anna, boris, chat, server):
    content = os.urandom(12_000_000)
    url = f"{server.url}/api/v1/chats/{chat}/files"
    file = httpx.post(url, files={"file": content}, headers=anna.headers, timeout=60).json()
    path = anna.say(chat, "", files=[file["id"]])["files"][0]["url"]

    with ExitStack() as stack:
        for person in crowd(anna, chat):
            assert begin(stack, server, person, f"GET {path}").recv(12) == b"HTTP/1.1 200"
        assert_site_works(server, anna, boris, chat)
        assert httpx.get(server.url + path, headers=anna.headers, timeout=60).content == content


def test_one_person_has_a_limited_number_of_uploads_under_way(anna, boris, chat, server):
    with ExitStack() as stack:
        answers = [
            begin_upload(stack, server, boris, chat) for _ in range(bodies.LARGE_AT_ONCE + 1)
        ]
        assert answers == [b"HTTP/1.1 100"] * bodies.LARGE_AT_ONCE + [b"HTTP/1.1 429"]
        assert_site_works(server, anna, boris, chat)
    with ExitStack() as stack:
        wait_until(lambda: begin_upload(stack, server, boris, chat) == b"HTTP/1.1 100")


def send_in_process(caller, chat, content, **headers):
    async def send():
        transport = httpx.ASGITransport(Handler(Pools({"": 1})))
        async with httpx.AsyncClient(transport=transport, headers=caller.headers) as client:
            url = f"http://localhost/api/v1/chats/{chat}/messages"
            return await client.post(url, content=content, headers=headers)

    return asyncio.run(send())


def test_a_request_is_freed_without_the_collector(anna, chat):
    def requests_in_memory():
        return sum(type(found) is ASGIRequest for found in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = requests_in_memory()
        assert send_in_process(anna, chat, SEND).status_code == 200
        # The pool's thread lets go of its work a moment after it has answered.
        wait_until(lambda: requests_in_memory() == before)
    finally:
        gc.enable()


@pytest.mark.parametrize("limit", ["SILENT_SECONDS", "TOTAL_SECONDS"])
def test_a_body_that_never_ends_is_refused(anna, chat, monkeypatch, limit):
    async def never_ending():
        yield SEND
        await asyncio.Event().wait()

    monkeypatch.setattr(bodies, limit, 0.01)
    reply = send_in_process(anna, chat, never_ending(), **{"Accept-Language": "ru"})

    assert (reply.status_code, reply.json()["error"]["code"]) == (408, "timed_out")
    assert not reply.json()["error"]["message"].isascii()
    assert anna.texts(chat) == []


def test_a_request_that_waited_too_long_for_a_thread_does_nothing(anna, chat, monkeypatch):
    monkeypatch.setattr(handler, "QUEUE_SECONDS", 0)

    reply = send_in_process(anna, chat, SEND)

    assert (reply.status_code, reply.json()["error"]["code"]) == (503, "busy")
    assert anna.texts(chat) == []
