import httpx
import pytest
from django.db import OperationalError
from django.test import Client

from chat.rooms import listing
from chat.web.error_responses import error_response


@pytest.fixture
def broken(monkeypatch):
    def fail(*args):
        raise KeyError("redis://default:hunter2@db/0 <b>")

    monkeypatch.setattr(listing, "_summarise", fail)


def test_a_fault_gives_its_type_text_and_the_logged_id(anna, broken, caplog):
    response = anna.client.get("/api/v1/chats")

    message = response.json()["error"]["message"]
    assert response.status_code == 500
    assert "KeyError: 'redis://default:***@db/0 <b>'" in message
    assert response["X-Request-Id"] in message
    assert response["X-Request-Id"] in caplog.text


def test_a_page_shows_it_as_text(anna, chat, broken):
    browser = Client()
    browser.force_login(anna.user)

    page = browser.get(f"/chats/{chat}")

    assert page.status_code == 500
    assert "KeyError" in page.text and "&lt;b&gt;" in page.text
    assert "Traceback" not in page.text and "hunter2" not in page.text


def test_technical_texts_can_be_turned_off(anna, broken, settings):
    settings.TIDECHAT_TECHNICAL_ERRORS = False
    assert anna.get("/chats", 500)["error"]["message"].startswith("Something went wrong. (request ")


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/nothing", b"", 404, "not_found"),
        ("PUT", "/chats", b"", 405, "method_not_allowed"),
        ("GET", f"/chats/{10**30}", b"", 400, "invalid"),
        ("POST", "/chats", b"{'kind'}", 400, "bad_json"),
        ("POST", "/chats", b"\xff", 400, "bad_json"),
        ("POST", "/chats", b'{"kind": "channel", "title": "\\u0000"}', 400, "bad_character"),
        pytest.param("POST", "/chats", b"[" * 100_000, 400, "bad_json", id="deep"),
        pytest.param("POST", "/chats", b" " * 2_000_000, 413, "too_large", id="large"),
    ],
)
def test_every_api_error_has_one_shape(anna, method, path, body, status, code):
    response = anna.client.generic(method, f"/api/v1{path}", body, "application/json")
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


def test_a_body_may_start_with_a_byte_order_mark(anna):
    response = anna.client.post("/api/v1/chats", '\ufeff{"kind": "saved"}', "application/json")
    assert response.json()["kind"] == "saved"


@pytest.mark.parametrize(("service", "name"), [("redis", "Redis"), ("mysql", "MySQL")])
def test_an_outage_is_a_503_and_logs_nobody_out(anna, chat, server, commands, service, name):
    login = Client()
    login.force_login(anna.user)
    cookies = {key: morsel.value for key, morsel in login.cookies.items()}
    paths = ["/api/v1/chats", f"/chats/{chat}"]

    with httpx.Client(base_url=server.url, cookies=cookies, timeout=30) as browser:
        with commands.down(service):
            during = [browser.get(path) for path in paths]
        after = [browser.get(path) for path in paths]

    assert [response.status_code for response in during + after] == [503, 503, 200, 200]
    assert [response.headers.get("Refresh") for response in during] == [None, "15"]
    assert all(f"{name} is not available" in one.text and "Error" in one.text for one in during)


def test_an_outages_page_says_whether_to_wait_or_to_reload(rf):
    opened, posted = (
        error_response(request, OperationalError())
        for request in (rf.get("/login"), rf.post("/login"))
    )

    assert "will open by itself" in opened.text and "Refresh" in opened
    assert "Reload this page" in posted.text and "Refresh" not in posted
