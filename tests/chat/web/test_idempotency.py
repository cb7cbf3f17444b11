import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from chat.accounts import passwords, setup
from chat.factories import UserFactory
from chat.models import ApiToken, Chat, Invitation, User
from chat.storage.client import primaries, redis
from chat.web import idempotency
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, with_password
from tests.pages import Form, browser_of, with_same_cookies
from tests.people import Caller

CHANNEL = {"kind": "channel", "title": "harbour"}


def post(caller, path, body, key="first"):
    headers = {"Idempotency-Key": key}
    return caller.client.post(f"/api/v1{path}", body, "application/json", headers=headers)


def stored(pattern="tc:receipt:*"):
    return [key for server in primaries() for key in server.scan_iter(pattern)]


def token_in(response):
    return re.search(r"tc_\d+_[0-9a-f]{48}", response.text)[0]


@pytest.mark.usefixtures("any_redis")
def test_a_repeated_request_gets_the_first_answer_and_does_nothing():
    anna = Caller()
    first, second = (post(anna, "/chats", CHANNEL) for _ in range(2))
    assert (second.json(), second["Idempotent-Replayed"]) == (first.json(), "true")
    assert Chat.objects.count() == 1


def test_another_key_body_or_caller_is_another_request(anna, boris):
    post(anna, "/chats", CHANNEL)
    post(anna, "/chats", CHANNEL, key="second")
    post(anna, "/chats", CHANNEL | {"title": "quay"})
    post(boris, "/chats", CHANNEL)
    assert Chat.objects.count() == 4


def test_a_request_without_a_key_leaves_nothing(anna):
    assert anna.post("/chats", CHANNEL)["id"] != anna.post("/chats", CHANNEL)["id"]
    assert stored() == []


def test_a_refusal_is_not_remembered(anna):
    assert post(anna, "/chats", CHANNEL | {"members": ["dora"]}).status_code == 404
    Caller("dora")
    assert post(anna, "/chats", CHANNEL | {"members": ["dora"]}).status_code == 200


def test_requests_that_arrive_together_run_once(anna, server):
    def create(_number):
        headers = anna.headers | {"Idempotency-Key": "together"}
        url = f"{server.url}/api/v1/chats"
        return httpx.post(url, json=CHANNEL, headers=headers, trust_env=False, timeout=60).json()

    with ThreadPoolExecutor(3) as pool:
        assert {reply["id"] for reply in pool.map(create, range(3))} == {Chat.objects.get().pk}


def test_a_repetition_gives_up_on_a_first_request_that_does_not_end(anna, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(idempotency.Lock, "release", lambda lock: None)
        post(anna, "/chats", CHANNEL)
    monkeypatch.setattr(idempotency, "WAIT_SECONDS", 0)
    assert post(anna, "/chats", CHANNEL).json()["error"]["code"] == "in_progress"


def test_a_request_that_met_a_frozen_redis_can_be_repeated_at_once(anna, commands, monkeypatch):
    monkeypatch.setattr(idempotency, "WAIT_SECONDS", 0)
    anna.client.raise_request_exception = False
    post(anna, "/chats", CHANNEL, key="opens the connection")
    with commands.frozen("redis"):
        assert post(anna, "/chats", CHANNEL).status_code == 503
    assert post(anna, "/chats", CHANNEL).status_code == 200


def test_a_reply_is_unreadable_and_brief_and_the_deed_is_remembered_longer(anna):
    token = post(anna, "/me/tokens", {"name": "backups"}).json()["token"]
    [reply] = stored("tc:receipt:*:reply")
    assert token.encode() not in redis().get(reply) and b"backups" not in redis().get(reply)
    assert 0 < redis().ttl(reply) <= 600
    redis().delete(reply)
    late = post(anna, "/me/tokens", {"name": "backups"})
    assert (late.status_code, late.json()["error"]["code"]) == (409, "already_done")
    assert ApiToken.objects.filter(name="backups").count() == 1


@pytest.mark.parametrize("page", ["sign-up", "set-up", "password link", "login"])
def test_a_way_in_succeeds_twice_whether_or_not_the_first_reply_arrived(page):
    if page == "sign-up":
        root = UserFactory(is_staff=True)
        invitation = Invitation.objects.create(created_by=root, expires_at="2100-01-01T00:00Z")
        path = invitation.get_absolute_url()
    elif page == "set-up":
        path = setup.pending_setup_path()
    else:
        user = with_password(Caller("dora")).user
        path = "/login" if page == "login" else passwords.link_path(user)
    form = Form(browser_of(), path, "password")
    unanswered = with_same_cookies(form.client)
    typed = {"username": "dora", "password": PASSWORD} | first_answers(form)
    for client in (form.client, form.client, unanswered):
        assert form.submit(client, **typed).get("Location") == "/"
        assert is_logged_in(client)
    assert User.objects.filter(username="dora").count() == 1


def first_answers(form):
    """What set-up asks besides the account."""
    questions = [question() for question in setup.extra_forms]
    return {one.name: one.initial or "" for question in questions for one in question}


def test_no_other_browser_gets_a_login_by_repeating_it(anna):
    form = Form(browser_of(), "/login", "password")
    typed = {"username": with_password(anna).username, "password": PASSWORD}
    form.submit(**typed)
    other = Form(browser_of(), "/login", "password").client
    assert form.submit(other, **typed).status_code == 403
    assert not is_logged_in(other)


def test_every_wrong_password_counts(anna, settings):
    settings.TIDECHAT_RATE_LIMITS = True
    form = Form(browser_of(), "/login", "password")
    pages = [form.submit(username="anna", password="wrong").text for _ in range(11)]
    assert "Too many requests" in pages[-1]


def test_reloading_shows_the_same_token_until_the_login_ends(anna):
    form = Form(browser_of(anna.user), "/settings/tokens", "name")
    first = token_in(form.submit(name="backups", do="token"))
    Form(form.client, "/settings/tokens", "username").submit(username="deploy", do="bot")
    assert token_in(form.submit(name="backups", do="token")) == first
    assert ApiToken.objects.filter(name="backups").count() == 1
    form.client.logout()
    assert first not in form.submit(name="backups", do="token").text


def test_a_form_that_is_shown_again_can_be_used_again():
    client = browser_of(UserFactory(is_staff=True))
    for expected in (1, 2):
        form = Form(client, "/settings/people", "days")
        form.submit(), form.submit()
        assert Invitation.objects.count() == expected


def test_going_back_to_an_earlier_choice_is_no_repetition(anna):
    form = Form(
        browser_of(UserFactory(is_staff=True)), "/settings/people/anna", "csrfmiddlewaretoken"
    )
    for wish in ("deactivate", "activate", "deactivate"):
        form.submit(do=wish)
    anna.get("/me", 401)


def test_django_admin_adds_once():
    root = UserFactory(is_staff=True, is_superuser=True)
    form = Form(browser_of(root), "/admin/chat/chat/add/", "title")
    assert [form.submit(title="harbour").status_code for _ in range(2)] == [302, 302]
    assert Chat.objects.count() == 1
