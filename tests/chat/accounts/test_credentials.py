import pytest
from django.test import Client

from chat.storage.client import redis
from tests.chat.accounts.conftest import is_logged_in, logged_in


def test_credentials_are_checked_without_sql(anna, chat, django_assert_num_queries):
    browser = logged_in(anna)
    with django_assert_num_queries(0):
        anna.read(chat)
        assert browser.get(f"/api/v1/chats/{chat}/messages").status_code == 200


def test_a_token_outlives_an_emptied_redis(anna):
    redis().flushall()
    assert anna.get("/me")["username"] == "anna"


@pytest.mark.parametrize("forge", [lambda token, other: token[:-1], lambda token, other: other])
def test_a_token_is_good_only_whole_and_for_its_user(anna, boris, forge):
    forged = forge(anna.token, anna.token.replace(f"_{anna.id}_", f"_{boris.id}_"))
    assert not is_logged_in(Client(headers={"Authorization": f"Bearer {forged}"}))


def test_after_deactivation_tokens_come_back_and_logins_do_not(anna):
    browser = logged_in(anna)
    for active in (False, True):
        anna.user.is_active = active
        anna.user.save()
        assert is_logged_in(anna.client) == active
        assert not is_logged_in(browser)
