from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from chat.factories import UserFactory
from chat.identity import audit
from chat.models import AuditEntry
from tests.chat.accounts.conftest import PASSWORD, logged_in
from tests.chat.accounts.factors.conftest import SECOND_STEP, App, half_logged_in
from tests.trail import Trail

pytestmark = pytest.mark.usefixtures("one_hour")


def guess(username, password="wrong", *, address="203.0.113.9", path="/login"):
    Client(REMOTE_ADDR=address).post(path, {"username": username, "password": password})


def failures():
    found = AuditEntry.objects.filter(kind="login_failure").order_by("pk")
    return [(one.target, str(one), one.address, one.times) for one in found]


def test_a_login_names_the_person_and_their_address(anna):
    trail = Trail()
    guess("ANNA@example.com", PASSWORD, address="2001:db8::7")
    assert trail.news() == [("anna", "Logged in with a password", "anna")]
    assert AuditEntry.objects.latest("pk").address == "2001:db8::7"


def test_a_login_says_which_steps_it_took(anna, provider):
    app, trail = App.of(anna.user), Trail()
    half_logged_in(anna).post(SECOND_STEP, {"code": app.code()})
    provider.log_in(Client(), provider.knows("dora"))
    assert trail.news("login") == [
        ("anna", "Logged in with a password and a second factor", "anna"),
        ("dora", "Logged in with single sign-on", "dora"),
    ]


def test_each_failure_says_why_and_never_what_was_typed(anna, boris):
    boris.user.is_active = False
    boris.user.save()
    guess("anna", "hunter2")
    guess("boris", "hunter2")
    guess("hunter2", "anna")
    guess(UserFactory(username="imported").username, "hunter2")
    assert [one[:2] for one in failures()] == [
        ("anna", "Wrong password"),
        ("boris", "The account is deactivated"),
        ("", "No account has the name that was typed"),
        ("imported", "The account has no password"),
    ]
    assert "hunter2" not in str(list(AuditEntry.objects.values()))


@pytest.mark.usefixtures("limits")
def test_repeats_are_counted_in_one_entry_for_each_hour(anna, monkeypatch, one_hour):
    for _ in range(12):
        guess("anna")
    assert failures() == [
        ("anna", "Wrong password", "203.0.113.9", 10),
        ("anna", "Too many attempts", "203.0.113.9", 2),
    ]
    monkeypatch.setattr(timezone, "now", lambda: one_hour + timedelta(hours=1))
    guess("anna")
    assert len(failures()) == 3


def test_a_flood_from_many_addresses_is_counted_for_each_account(anna, monkeypatch):
    monkeypatch.setattr(audit, "MOST_FAILURES", 2)
    for number in [1, 2, 3, 4, 5, 1]:
        guess("anna", address=f"203.0.113.{number}")
        guess(f"nobody{number}", address=f"203.0.113.{number}")
    assert [(target, address, times) for target, _what, address, times in failures()] == [
        ("anna", "203.0.113.1", 2),
        ("", "203.0.113.1", 2),
        ("anna", "", 4),
        ("", "", 4),
    ]
    trail = Trail()
    logged_in(anna)
    assert trail.news() == [("anna", "Logged in with a password", "anna")]
