"""No way in goes round the second step."""

import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from chat.accounts import entering, invitations, login_links, passwords
from chat.identity import credentials
from chat.models import LoginPolicy, User
from tests.chat.accounts.conftest import PASSWORD, is_logged_in
from tests.chat.accounts.factors.conftest import NEW_FACTOR, SECOND_STEP, App, half_logged_in
from transfer.importing import claims

ROOT = {"username": "root", "password": PASSWORD}
NEW = {"password": "spring tide at dusk"}
WAYS = {
    "password": lambda client, user: client.post("/login", ROOT),
    "admin": lambda client, user: client.post("/admin/login/", ROOT),
    "password link": lambda client, user: client.post(passwords.link_path(user), NEW),
    "claim link": lambda client, user: client.post(claims.link_for(user), NEW),
    "shell": lambda client, user: client.post(login_links.path_for(user)),
}


def assert_needs_a_code(client, response, app):
    assert response.url == SECOND_STEP
    assert not is_logged_in(client) and client.get("/admin/").status_code == 302
    client.post(SECOND_STEP, {"code": app.code()})
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize("way", WAYS)
def test_every_way_asks_for_the_factor(client, admin, way):
    app = App.of(admin.user)
    assert_needs_a_code(client, WAYS[way](client, admin.user), app)


def test_single_sign_on_does_too(client, admin, provider):
    User.objects.update(email="root@example.com", verified_email="root@example.com")
    app = App.of(admin.user)
    assert_needs_a_code(client, provider.log_in(client, provider.knows("root")), app)


def test_a_new_account_adds_one_first_where_it_is_required(admin, provider):
    LoginPolicy.objects.create(second_factor="everyone")
    invitation = invitations.create(admin.actor).get_absolute_url()
    answers = [
        Client().post("/signup", {"username": "dora", **NEW}),
        Client().post(invitation, {"username": "egon", **NEW}),
        provider.log_in(Client(), provider.knows("frida")),
    ]
    for answer in answers:
        assert answer.client.get(answer.url).url == NEW_FACTOR
        assert not is_logged_in(answer.client)


def test_nor_does_an_invitation_give_a_token(client, admin):
    LoginPolicy.objects.create(second_factor="everyone")
    body = {"username": "dora", "invitation": invitations.create(admin.actor).secret, **NEW}
    refusal = client.post("/api/v1/users", body, "application/json").json()
    assert refusal["error"]["code"] == "second_factor_required"
    assert admin.post("/users", body)["token"]


def test_a_login_from_before_second_factors_goes_on(client, anna):
    session = client.session
    session.update(
        {
            "_auth_user_id": str(anna.id),
            "_auth_user_backend": "chat.accounts.backend.ThrottledBackend",
            "_auth_user_hash": anna.user.get_session_auth_hash(),
            "login": {"device": "", "address": "", "at": 1_700_000_000_000},
        }
    )
    session.save()
    credentials.add_login(anna.id, session.session_key)
    assert is_logged_in(client) and client.get("/settings/security").status_code == 200
    assert client.get(NEW_FACTOR).url.startswith("/settings/security/confirm")


def test_no_other_code_begins_a_login():
    begins = re.compile(r"\bauth\.login\(|auth import .*\blogin\b|\bLoginView\b")
    apps = [settings.BASE_DIR / name for name in [*settings.INSTALLED_APPS, "config"]]
    found = [
        one.name for app in apps for one in app.rglob("*.py") if begins.search(one.read_text())
    ]
    assert found == ["entering.py"]


@pytest.mark.parametrize("change", ["password", "deactivation", "time", "logout"])
def test_what_voids_the_first_step(anna, monkeypatch, change):
    app = App.of(anna.user)
    client = half_logged_in(anna)
    match change:
        case "password":
            anna.put("/me/password", {"current_password": PASSWORD, **NEW})
        case "deactivation":
            User.objects.update(is_active=False)
        case "time":
            late = entering.timezone.now() + timedelta(minutes=16)
            monkeypatch.setattr(entering.timezone, "now", lambda: late)
        case "logout":
            client.post("/logout")
    assert "Log in again" in client.post(SECOND_STEP, {"code": app.code()}, follow=True).text
    assert not is_logged_in(client)


def test_each_step_changes_the_cookie(anna):
    app, client, copy = App.of(anna.user), half_logged_in(anna), Client()
    copy.cookies["sessionid"] = client.cookies["sessionid"].value
    client.post(SECOND_STEP, {"code": app.code()})
    assert is_logged_in(client) and not is_logged_in(copy)
    assert client.cookies["sessionid"]["max-age"] == settings.SESSION_COOKIE_AGE


def test_admins_login_leads_on_and_does_not_loop_for_others(client, anna, admin):
    assert client.post("/admin/login/?next=/admin/chat/", ROOT).url == "/admin/chat/"
    assert client.get("/admin/login/").url == "/admin/"
    client.force_login(anna.user)
    assert "Only an administrator" in client.get("/admin/", follow=True).text


@pytest.mark.parametrize(
    ("name", "logged"),
    [("anna", "of anna from 127.0.0.1 was refused. Wrong password"), ("hunter2", "No account")],
)
def test_the_log_says_why_and_holds_nothing_that_was_typed(client, anna, caplog, name, logged):
    assert "reset your password" in client.post("/login", {"username": name, **NEW}).text
    assert logged in caplog.text
    assert "hunter2" not in caplog.text and NEW["password"] not in caplog.text
