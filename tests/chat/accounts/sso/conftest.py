import pytest
from django.contrib.auth import SESSION_KEY
from django.test import Client

from chat.models import AuditEntry
from tests.chat.accounts.conftest import is_logged_in


def whoami(client):
    return client.get("/api/v1/me").json()


@pytest.fixture
def browser_of(provider):
    """A new browser, logged in through the provider."""

    def browser_of(subject):
        client = Client()
        assert provider.log_in(client, subject).url == "/"
        return client

    return browser_of


@pytest.fixture
def assert_refused(caplog):
    """The page says what to do, the log and the trail say why, and nobody is logged in."""

    def check(response, advice, why):
        assert response.status_code in {403, 503}
        assert advice in response.text
        assert response["X-Request-Id"] in response.text
        assert why in caplog.text
        assert AuditEntry.objects.filter(kind=AuditEntry.Kind.LOGIN_FAILURE).exists()
        assert SESSION_KEY not in response.client.session
        assert not is_logged_in(response.client)

    return check
