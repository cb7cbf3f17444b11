from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from chat.factories import UserFactory
from chat.models import SsoIdentity
from ops.doctor.examine import examine
from ops.doctor.sso import sso_accounts, sso_provider
from tests.fixtures.waiting import free_port

CALLBACK = "https://chat.example.com/login/sso/callback"


@pytest.fixture
def registered(provider, settings):
    """The provider checks the secret only of a client that has registered."""
    client = provider.http.post("/oauth2/clients", json={"redirect_uris": [CALLBACK]}).json()
    settings.TIDECHAT_OIDC_CLIENT_ID = client["client_id"]
    settings.TIDECHAT_OIDC_CLIENT_SECRET = client["client_secret"]
    settings.TIDECHAT_PUBLIC_URL = "https://chat.example.com"


def test_without_the_settings_nothing_is_checked():
    assert not any(name.startswith("sso") for name in examine(thorough=False))


def test_right_settings_pass_and_name_the_redirect_address(registered):
    findings = examine(thorough=False)
    assert (findings["sso_provider"].level, findings["sso_accounts"].level) == ("ok", "ok")
    assert CALLBACK in findings["sso_provider"].text


@pytest.mark.parametrize(
    ("setting", "value", "level", "cause"),
    [
        ("TIDECHAT_OIDC_CLIENT_SECRET", "mistyped", "error", "invalid_client"),
        ("TIDECHAT_OIDC_ISSUER", "{url}/realms/staff", "error", "404"),
        ("TIDECHAT_OIDC_ISSUER", "http://127.0.0.1:{closed}", "error", "cannot be reached"),
        ("TIDECHAT_PUBLIC_URL", "", "warning", "http://localhost:8000/login/sso/callback"),
    ],
)
def test_a_wrong_setting_is_named(registered, provider, settings, setting, value, level, cause):
    setattr(settings, setting, value.format(url=provider.url, closed=free_port()))
    finding = sso_provider()
    assert (finding.level, cause in finding.text, setting in finding.fix) == (level, True, True)


def test_what_would_keep_people_in_or_out(provider, settings):
    provider.log_in(Client(), provider.knows("dora"))
    UserFactory()
    assert sso_accounts().level == "ok"
    settings.TIDECHAT_OIDC_ONLY = True
    assert "cannot log in" in sso_accounts().text
    SsoIdentity.objects.update(confirmed_at=timezone.now() - timedelta(hours=1))
    assert "check_sso" in sso_accounts().fix
    SsoIdentity.objects.update(refresh_token="")
    assert "offline_access" in sso_accounts().fix
