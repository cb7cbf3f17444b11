"""Single sign-on only, and the way in from the shell."""

from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from chat.accounts import invitations, login_links, passwords, setup
from chat.models import User
from tests.chat.accounts.conftest import PASSWORD, is_logged_in
from tests.people import Caller

NEW = "spring tide at dusk"


@pytest.fixture
def only(provider, settings):
    settings.TIDECHAT_OIDC_ONLY = True


def test_no_password_opens_anything(client, provider, settings, admin, outbox):
    link, invitation = passwords.link_path(admin.user), invitations.create(admin.actor)
    settings.TIDECHAT_OIDC_ONLY = True
    root, dora = ({"username": name, "password": PASSWORD} for name in ("root", "dora"))
    answers = [
        client.post("/login", root),
        client.post("/admin/login/", root),
        client.post(link, {"password": NEW}),
        client.post("/password", {"account": "root"}),
        client.post("/signup", dora),
        client.post(invitation.get_absolute_url(), dora),
        client.post("/api/v1/users", dora, "application/json"),
        client.post("/api/v1/password-resets", {"account": "root"}, "application/json"),
    ]
    assert [one for one in answers if "single sign-on only" not in one.text] == []
    assert not is_logged_in(client) and not outbox
    assert User.objects.get().check_password(PASSWORD)
    assert 'type="password"' not in client.get("/login").text
    assert admin.get("/me")["username"] == "root"


def test_the_first_administrator_is_still_set_up(client, only, monkeypatch):
    monkeypatch.setattr(setup, "extra_forms", [])
    client.post(setup.pending_setup_path(), {"username": "root", "password": PASSWORD})
    assert is_logged_in(client)


def test_the_shells_link_logs_in_once(client, only, admin):
    call_command("login_link", "root", stdout=(out := StringIO()))
    path = urlsplit(out.getvalue().strip()).path
    assert "@root" in client.get(path).text
    assert not is_logged_in(client)
    client.post(path)
    assert client.get("/admin/").status_code == 200
    assert Client().post(path).status_code == 404


def test_the_shells_link_expires_and_is_for_active_people(client, anna):
    path = login_links.path_for(anna.user)
    assert 0 < cache.ttl(login_links._key(path.rpartition("/")[2])) <= 15 * 60
    User.objects.update(is_active=False)
    assert client.post(path).status_code == 403
    Caller("deploy", is_bot=True)
    with pytest.raises(CommandError, match="A bot cannot log in"):
        call_command("login_link", "deploy")
