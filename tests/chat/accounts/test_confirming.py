"""Sensitive steps, for people with a password and without."""

import pytest

from chat.models import User
from tests.chat.accounts.conftest import PASSWORD, age_login, logged_in
from tests.people import Caller

CONFIRM = "/settings/security/confirm"
FACTORS = "/settings/security/factors"


def change_address(client, **more):
    return client.put("/api/v1/me/email", {"email": "new@example.org", **more}, "application/json")


@pytest.fixture
def dora(client, provider):
    provider.log_in(client, provider.knows("dora"))
    return client


def test_a_recent_login_stands_in_for_the_password(dora):
    assert "Current password" not in dora.get("/settings/security").text
    assert change_address(dora).status_code == 200
    dora.post("/settings/security", {"do": "password", "password": PASSWORD})
    assert User.objects.get().check_password(PASSWORD)


def test_an_older_one_is_confirmed_at_the_provider(dora, provider):
    age_login(dora)
    assert change_address(dora).json()["error"]["code"] == "confirmation_needed"
    assert CONFIRM in dora.post("/settings/security/delete").text
    assert not User.objects.get().is_erased
    assert "prompt=login" in dora.get("/login/sso?afresh").url

    assert provider.log_in(dora, provider.knows("egon"), "/login/sso?afresh").status_code == 403
    assert change_address(dora).status_code == 403
    assert provider.log_in(dora, "dora", f"/login/sso?afresh&next={FACTORS}").url == FACTORS
    assert change_address(dora).status_code == 200


def test_a_token_is_never_enough_even_beside_somebodys_recent_login(dora):
    victim = Caller("victim")
    victim.client.cookies = dora.cookies
    assert victim.put("/me/email", {"email": "x@example.org"}, 403)


def test_whoever_has_a_password_gives_it(anna):
    client = logged_in(anna)
    assert change_address(client).json()["error"]["code"] == "wrong_password"
    assert change_address(client, current_password=PASSWORD).status_code == 200


def test_a_borrowed_browser_cannot_change_second_factors(anna):
    client = age_login(logged_in(anna))
    for path in (FACTORS, f"{FACTORS}/new", f"{FACTORS}/1/remove"):
        assert client.post(path).url.startswith(CONFIRM)
    assert client.get(f"{FACTORS}/challenge").status_code == 401
    assert "not your current" in client.post(CONFIRM, {"current_password": "wrong"}).text
    assert client.get(FACTORS).status_code == 302
    assert client.post(f"{CONFIRM}?next={FACTORS}", {"current_password": PASSWORD}).url == FACTORS
    assert client.get(FACTORS).status_code == 200
