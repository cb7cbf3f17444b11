import re
from datetime import timedelta

import pytest
from django.test import Client

from chat.accounts import passwords
from chat.factories import UserFactory
from chat.models import User
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in
from tests.mail_server import mail_server

NEW = "spring tide at dusk"


def test_a_change_takes_the_old_password_and_ends_all_logins_but_no_token(anna):
    browser = logged_in(anna)
    anna.put("/me/password", {"current_password": "guess", "password": NEW}, 403)
    anna.put("/me/password", {"current_password": PASSWORD, "password": "short"}, 400)
    assert is_logged_in(browser)
    anna.put("/me/password", {"current_password": PASSWORD, "password": NEW})
    assert not is_logged_in(browser)
    assert anna.get("/me/logins") == {"logins": []}
    assert User.objects.get().check_password(NEW)


def test_a_token_cannot_guess_the_password_at_leisure(anna, limits):
    for status in [403] * 20 + [429]:
        anna.put("/me/email", {"current_password": "guess", "email": "x@example.com"}, status)


def test_a_link_claims_an_account_once(client):
    path = passwords.link_path(UserFactory())
    assert client.get(path).status_code == 200
    assert "too common" in client.post(path, {"password": "password"}).text
    client.post(path, {"password": NEW})
    assert is_logged_in(client)
    assert "has been used" in Client().post(path, {"password": PASSWORD}).text


@pytest.mark.parametrize("change", [{"is_active": False}, {"email": "new@example.com"}])
def test_a_link_ends_when_the_account_changes(client, anna, change):
    path = passwords.link_path(anna.user)
    User.objects.update(**change)
    assert client.get(path).status_code == 404


def test_an_expired_or_altered_link_is_refused(client, anna):
    assert client.get(passwords.link_path(anna.user, timedelta(seconds=-1))).status_code == 404
    assert client.get(passwords.link_path(anna.user)[:-1]).status_code == 404


@pytest.mark.parametrize("typed", ["Anna", " ANNA@example.com "])
def test_a_reset_link_points_at_the_public_url_whatever_the_host(client, anna, outbox, typed):
    old_browser = logged_in(anna)
    client.post("/password", {"account": typed}, headers={"Host": "localhost:1234"})
    [path] = re.findall(r"https://chat\.example\.com(/password/\S+)", outbox[0].body)
    client.post(path, {"password": NEW})
    assert is_logged_in(client) and not is_logged_in(old_browser)


def test_resets_neither_flood_a_mailbox_nor_tell_who_has_one(client, anna, outbox, limits):
    def ask(account):
        body = {"account": account}
        return client.post("/api/v1/password-resets", body, "application/json").status_code

    assert {ask(account) for account in ["anna", "nobody", "@", " "] * 5} == {200}
    assert len(outbox) == 3
    assert ask("anna") == 429


def test_without_email_the_page_says_whom_to_ask(client):
    assert "Ask an administrator" in client.get("/password").text


@pytest.mark.usefixtures("outbox")
def test_trouble_with_mail_tells_nobody_which_accounts_exist(client, anna, settings):
    def answers():
        bodies = [{"account": account} for account in ("anna", "nobody")]
        replies = [
            client.post("/api/v1/password-resets", one, "application/json") for one in bodies
        ]
        return {(reply.status_code, reply.content) for reply in replies}

    with mail_server(settings, {"anna@example.com": b"554 no"}):
        assert [status for status, _body in answers()] == [200]
    assert [status for status, _body in answers()] == [503]


def test_a_reset_email_is_in_the_language_of_the_page_that_asked(client, anna, outbox):
    client.post("/password", {"account": "anna"}, headers={"Accept-Language": "ru"})
    assert "пароль" in outbox[0].subject
