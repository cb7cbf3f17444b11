import runpy

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured

from chat.factories import UserFactory

PUBLIC = {"TIDECHAT_PUBLIC_URL": "https://chat.example.com"}


@pytest.fixture
def settings_with(monkeypatch, settings):
    def read(env):
        for name, value in env.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(settings.BASE_DIR / "config/settings/security.py")

    return read


@pytest.mark.parametrize(
    ("env", "signup"),
    [
        ({}, "open"),
        ({"TIDECHAT_SERVED_HOST": "::1"}, "open"),
        ({"TIDECHAT_PUBLIC_URL": "http://localhost:9000"}, "open"),
        ({"TIDECHAT_SERVED_HOST": "0.0.0.0"}, "invite"),
        ({"ALLOWED_HOSTS": "localhost, chat.example.com"}, "invite"),
        (PUBLIC, "invite"),
        (PUBLIC | {"TIDECHAT_SIGNUP": "Open"}, "open"),
    ],
)
def test_sign_up_is_open_only_where_no_stranger_can_come(settings_with, env, signup):
    assert settings_with(env)["TIDECHAT_SIGNUP"] == signup


def test_a_misspelled_policy_is_not_guessed_at(settings_with):
    with pytest.raises(ImproperlyConfigured, match="open or invite"):
        settings_with({"TIDECHAT_SIGNUP": "false"})


def test_a_public_url_is_all_that_check_deploy_needs(manage):
    checked = manage("check", "--deploy", "--fail-level", "WARNING", env=PUBLIC)
    assert "no issues" in checked.out


def test_behind_a_tls_proxy(commands):
    """The proxy's headers decide the scheme, and whose address is throttled."""
    user = UserFactory(username="anna")
    user.set_password("low tide at noon")
    user.save()
    web = commands.web(env=PUBLIC | {"TIDECHAT_RATE_LIMITS": "true"})
    proxied = {"Host": "chat.example.com", "X-Forwarded-Proto": "https"}
    with httpx.Client(base_url=web.url, trust_env=False) as proxy:
        plain = proxy.get("/login", headers={"Host": "chat.example.com"})
        assert plain.headers["Location"] == "https://chat.example.com/login"
        page = proxy.get("/login", headers=proxied)
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"

        def log_in(forwarded_for, password):
            csrf = page.cookies["csrftoken"]
            headers = {"Origin": "https://chat.example.com", "Cookie": f"csrftoken={csrf}"}
            headers |= proxied | {"X-Forwarded-For": forwarded_for, "X-CSRFToken": csrf}
            data = {"username": "anna", "password": password}
            return proxy.post("/login", data=data, headers=headers)

        # The proxy adds the real address after whatever the client claims.
        guesses = [log_in(f"192.0.2.{claimed}, 203.0.113.1", "guess") for claimed in range(11)]
        assert ["Too many" in guess.text for guess in guesses] == [False] * 10 + [True]
        cookies = log_in("203.0.113.2", "low tide at noon").headers.get_list("Set-Cookie")
    assert len(cookies) == 2 and all("; Secure" in cookie for cookie in cookies)
