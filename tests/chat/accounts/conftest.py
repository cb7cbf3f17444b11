from datetime import timedelta

import pytest
from django.test import Client

from chat.accounts import logins
from tests.people import Caller

PASSWORD = "low tide at noon"


def with_password(caller):
    caller.user.set_password(PASSWORD)
    caller.user.save()
    return caller


def logged_in(caller, **headers):
    client = Client(headers=headers)
    response = client.post("/login", {"username": caller.username, "password": PASSWORD})
    assert response.status_code == 302
    return client


def is_logged_in(client):
    return client.get("/api/v1/me").status_code == 200


def age_login(client, **time):
    """By default, just too long ago to count as a confirmation."""
    session = client.session
    session[logins.DETAILS]["at"] -= timedelta(**time or {"minutes": 10}).total_seconds() * 1000
    session.save()
    return client


@pytest.fixture
def anna():
    return with_password(Caller("anna", email="anna@example.com"))


@pytest.fixture
def admin():
    return with_password(Caller("root", is_staff=True, is_superuser=True))


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    settings.TIDECHAT_PUBLIC_URL = "https://chat.example.com"
    return mailoutbox


@pytest.fixture
def limits(settings):
    settings.TIDECHAT_RATE_LIMITS = True
