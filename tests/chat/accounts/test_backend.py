from contextlib import suppress

import pytest
from django.contrib.auth import authenticate
from django.test import Client, RequestFactory

from chat.accounts import passwords
from chat.errors import RateLimited
from tests.chat.accounts.conftest import PASSWORD, is_logged_in
from tests.people import Caller

pytestmark = pytest.mark.usefixtures("limits")


def attempt(address, password="wrong", username="anna", path="/login"):
    client = Client(REMOTE_ADDR=address)
    return client, client.post(path, {"username": username, "password": password})


def guess_from(addresses):
    for address in addresses:
        with suppress(RateLimited):
            authenticate(
                RequestFactory().post("/", REMOTE_ADDR=address), username="anna", password="x"
            )


def test_guessing_stops_one_address_but_not_the_owner(anna):
    for spelling in ["anna", "ANNA", "@Anna", "ánna", " anna"] * 2:
        assert "is wrong" in attempt("203.0.113.1", username=spelling)[1].text
    guesser, response = attempt("203.0.113.1", PASSWORD)
    assert "Too many requests" in response.text
    assert not is_logged_in(guesser)
    guess_from(["203.0.113.1"] * 120)
    assert is_logged_in(attempt("203.0.113.2", PASSWORD)[0])


def test_guessing_from_many_addresses_is_stopped_too(anna):
    guess_from(f"203.0.113.{number}" for number in range(100))
    assert "Too many requests" in attempt("198.51.100.1")[1].text


def test_an_ipv6_network_counts_as_one_address(anna):
    guess_from(f"2001:db8::{number}" for number in range(10))
    assert "Too many requests" in attempt("2001:db8::ffff")[1].text
    assert "is wrong" in attempt("2001:db8:1::1")[1].text


def test_logging_in_starts_the_count_again(anna):
    for _ in range(12):
        attempt("203.0.113.1")
        assert is_logged_in(attempt("203.0.113.1", PASSWORD)[0])


def test_django_admins_login_is_throttled(admin):
    statuses = [
        attempt("203.0.113.1", username="root", path="/admin/login/")[1].status_code
        for _ in range(11)
    ]
    assert statuses == [200] * 10 + [429]


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_bot": True}])
def test_only_an_active_person_logs_in(anna, change):
    type(anna.user).objects.update(**change)
    assert not is_logged_in(attempt("203.0.113.1", PASSWORD)[0])


def test_a_new_password_ends_a_lockout(client, anna):
    guess_from(["203.0.113.1"] * 10 + [f"198.51.100.{number}" for number in range(100)])
    assert "Too many requests" in attempt("203.0.113.1", PASSWORD)[1].text
    client.post(passwords.link_path(anna.user), {"password": "spring tide at dusk"})
    assert is_logged_in(attempt("203.0.113.1", "spring tide at dusk")[0])


def test_an_address_logs_in_the_account_whose_password_is_given(anna):
    second = Caller("second", email="anna@example.com").user
    second.set_password("spring tide at dusk")
    second.save()
    for password, name in [("spring tide at dusk", "second")] * 11 + [(PASSWORD, "anna")]:
        address = "203.0.113.1" if name == "second" else "203.0.113.2"
        browser, _page = attempt(address, password, " ANNA@example.com")
        assert browser.get("/api/v1/me").json()["username"] == name


def test_an_address_gives_no_more_guesses(anna):
    guess_from(["203.0.113.1"] * 10)
    assert "Too many requests" in attempt("203.0.113.1", PASSWORD, "anna@example.com")[1].text
