"""Requiring, removing and resetting."""

from io import StringIO

import pytest
from django.core.management import call_command

from chat.accounts import erasure
from chat.models import RecoveryCode, SecondFactor
from tests.chat.accounts.conftest import is_logged_in, logged_in
from tests.chat.accounts.factors.conftest import NEW_FACTOR, SECOND_STEP, App, half_logged_in


def require(admin, who="everyone"):
    App.of(admin.user)
    admin.put("/site/login-policy", {"second_factor": who})


def passing(caller, app):
    client = half_logged_in(caller)
    client.post(SECOND_STEP, {"code": app.code()})
    return client


def test_an_administrator_starts_with_their_own(admin):
    refusal = admin.put("/site/login-policy", {"second_factor": "everyone"}, 409)
    assert refusal["error"]["code"] == "own_factor_first"
    assert admin.get("/site/login-policy") == {"second_factor": "nobody"}


def test_whoever_has_none_is_logged_out_and_adds_one_to_get_in(anna, admin):
    earlier = logged_in(anna)
    require(admin)
    assert not is_logged_in(earlier)
    assert anna.get("/me")["id"] == anna.id

    client = half_logged_in(anna, "/login?next=/search")
    assert client.get(SECOND_STEP).url == NEW_FACTOR
    app = App.scanning(client.get(NEW_FACTOR).text)
    assert not is_logged_in(client)
    assert client.post(NEW_FACTOR, {"code": app.code()}).context["onward"] == "/search"
    assert is_logged_in(client)


def test_a_password_does_not_add_a_factor_beside_the_owners(anna, admin):
    require(admin)
    intruder = half_logged_in(anna)
    app = App.scanning(intruder.get(NEW_FACTOR).text)
    App.of(anna.user)
    assert intruder.post(NEW_FACTOR, {"code": app.code()}).url.startswith("/login")
    assert anna.user.factors.count() == 1


def test_required_of_administrators_it_reaches_a_new_one_at_once(anna, admin):
    client = logged_in(anna)
    require(admin, "administrators")
    assert is_logged_in(client) and is_logged_in(logged_in(anna))
    admin.patch("/site/users/anna", {"is_staff": True})
    assert not is_logged_in(client)
    half_logged_in(anna)


def test_the_last_factor_stays_only_where_one_is_required(anna, app, admin):
    require(admin)
    client = passing(anna, app)
    own, others = (
        f"/settings/security/factors/{one.user.factors.get().pk}/remove" for one in (anna, admin)
    )
    assert "no such second factor" in client.post(others, follow=True).text
    assert "Add another one first" in client.post(own, follow=True).text
    admin.put("/site/login-policy", {"second_factor": "nobody"})
    client.post(own)
    assert anna.get("/me/factors") == {"factors": [], "recovery_codes": 0, "single_sign_on": False}
    assert is_logged_in(logged_in(anna))


@pytest.mark.parametrize("by", ["api", "shell"])
def test_a_reset_removes_everything_and_ends_the_logins(anna, app, admin, by):
    client = passing(anna, app)
    if by == "api":
        admin.delete("/site/users/root/factors", 400)
        admin.delete("/site/users/anna/factors")
    else:
        call_command("reset_second_factors", "anna", stdout=StringIO())
    assert not is_logged_in(client)
    assert not (SecondFactor.objects.exists() or RecoveryCode.objects.exists())
    assert is_logged_in(logged_in(anna))


def test_deleting_the_account_removes_its_factors(anna, app):
    erasure.erase(anna.id)
    assert not (SecondFactor.objects.exists() or RecoveryCode.objects.exists())
