import re
import time

import pyotp
import pytest
from django.test import Client

from chat.accounts.factors import actions
from chat.models import SecondFactor
from tests.chat.accounts.conftest import PASSWORD

SECOND_STEP = "/login/second-step"
NEW_FACTOR = "/settings/security/factors/new"


class App:
    """An authenticator app. Each code is for a later time step than the one before."""

    def __init__(self, secret):
        self.secret, self.step = secret, 0

    @classmethod
    def of(cls, user, session_key=None):
        app = cls(pyotp.random_base32())
        factor = SecondFactor(kind="app", secret=app.secret)
        app.recovery_codes = actions.add(user, factor, session_key=session_key)
        return app

    @classmethod
    def scanning(cls, page):
        return cls(re.search(r"secret=(\w+)", page)[1])

    def code(self):
        self.step = max(self.step + 1, int(time.time() // 30))
        return pyotp.TOTP(self.secret).generate_otp(self.step)


def half_logged_in(caller, path="/login"):
    client = Client()
    assert client.post(path, {"username": caller.username, "password": PASSWORD}).url == SECOND_STEP
    return client


@pytest.fixture
def app(anna):
    return App.of(anna.user)
