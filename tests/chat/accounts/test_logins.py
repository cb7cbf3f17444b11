import pytest
from django.core.cache import cache

from chat.identity import credentials
from chat.storage.sessions import SessionStore
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in

FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
PHONE = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"


def test_each_login_is_listed_and_can_be_ended(anna):
    desk, phone = (logged_in(anna, **{"User-Agent": agent}) for agent in (FIREFOX, PHONE))
    response = desk.get("/api/v1/me/logins")
    listed = response.json()["logins"]
    assert [(one["device"], one["address"], one["current"]) for one in listed] == [
        ("Chrome · Android", "127.0.0.1", False),
        ("Firefox · Linux", "127.0.0.1", True),
    ]
    assert phone.cookies["sessionid"].value not in response.text
    anna.delete(f"/me/logins/{listed[0]['id']}")
    assert is_logged_in(desk) and not is_logged_in(phone)
    assert phone.get("/settings").url.startswith("/login")


def test_logging_out_everywhere_is_one_persons_business(anna, admin):
    browsers = [logged_in(anna), logged_in(anna), logged_in(admin)]
    anna.delete(f"/me/logins/{admin.get('/me/logins')['logins'][0]['id']}", 404)
    anna.delete("/me/logins")
    assert [is_logged_in(browser) for browser in browsers] == [False, False, True]


@pytest.mark.parametrize(
    "end",
    [
        lambda browser: browser.post("/logout"),
        lambda browser: SessionStore(browser.cookies["sessionid"].value).delete(),
        lambda browser: cache.clear(),
        lambda browser: browser.post("/login", {"username": "root", "password": PASSWORD}),
    ],
    ids=["logged out", "expired", "cache cleared", "somebody else logged in"],
)
def test_a_login_that_has_ended_leaves_no_entry(anna, admin, end):
    end(logged_in(anna))
    assert anna.get("/me/logins") == {"logins": []}
    assert credentials.session_keys(anna.id) == []


def test_logging_in_again_replaces_the_entry(anna):
    logged_in(anna).post("/login", {"username": "anna", "password": PASSWORD})
    assert len(anna.get("/me/logins")["logins"]) == 1
