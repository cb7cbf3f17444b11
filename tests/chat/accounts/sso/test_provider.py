"""The protocol: what is sent to the provider, and which of its answers are believed."""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from django.test import Client

from chat.accounts import invitations
from chat.models import AuditEntry, Invitation, SsoIdentity, User
from tests.chat.accounts.conftest import is_logged_in, logged_in
from tests.fixtures.provider import running_provider, use
from tests.fixtures.waiting import free_port

UNTRUSTED = "could not be accepted. Try again"


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


@pytest.fixture
def change_tokens(monkeypatch):
    """Edits the token endpoint's answer on its way to the site."""

    def change_tokens(change):
        send = requests.Session.send

        def changed(session, request, **options):
            response = send(session, request, **options)
            if request.url.endswith("/oauth2/token"):
                response._content = json.dumps(change(response.json())).encode()
            return response

        monkeypatch.setattr(requests.Session, "send", changed)

    return change_tokens


def genuine_tokens(provider, page, *, client_id="tidechat", host="127.0.0.1"):
    """Signed by the provider, with the right nonce. It names itself after the Host header."""
    back = provider.authorize(page, "anna", client_id=client_id)
    grant = {"grant_type": "authorization_code", "redirect_uri": back.partition("?")[0]}
    headers = {"Host": f"{host}:{urlsplit(provider.url).port}"}
    data = grant | {"code": query_of(back)["code"]}
    return provider.http.post(
        "/oauth2/token", data=data, auth=(client_id, "x"), headers=headers
    ).json()


def test_the_request_has_a_state_a_nonce_and_pkce_of_its_own(client, provider):
    first, second = (query_of(client.get("/login/sso").url) for _ in range(2))
    assert first["redirect_uri"] == "http://testserver/login/sso/callback"
    assert (first["scope"], first["code_challenge_method"]) == ("openid email profile", "S256")
    assert all(first[name] != second[name] for name in ("state", "nonce", "code_challenge"))


@pytest.mark.parametrize(("wanted", "reached"), [("/chats/7", "/chats/7"), ("//example.com", "/")])
def test_a_login_leads_only_to_this_site(client, provider, wanted, reached):
    path = f"/login/sso?next={wanted}"
    assert provider.log_in(client, provider.knows("anna"), path).url == reached


def test_trying_again_keeps_the_page_and_the_invitation(client, provider, admin):
    invitation = invitations.create(admin.actor)
    Invitation.objects.update(is_guest=True)
    start = f"/login/sso?next=/saved&{urlsplit(invitation.get_absolute_url()).query}"
    refused = provider.log_in(client, provider.knows("dora", email_verified=False), start)
    assert provider.log_in(client, provider.knows("dora"), refused.context["retry"]).url == "/saved"
    assert User.objects.get(username="dora").is_guest


@pytest.fixture
def public_url(settings):
    settings.ALLOWED_HOSTS, settings.TIDECHAT_PUBLIC_URL = ["*"], "http://chat.example.com"
    return settings.TIDECHAT_PUBLIC_URL


def test_a_login_from_another_host_name_starts_at_the_public_one(client, provider, public_url):
    moved = client.get("/login/sso?next=/saved").url
    assert moved == f"{public_url}/login/sso?next=%2Fsaved&moved="
    assert client.get(moved).url.startswith(provider.url), "also if a proxy hides the host"
    assert client.get("/login/sso", HTTP_HOST="Chat.example.com:80").url.startswith(provider.url)


def test_linking_from_another_host_name_takes_a_login_there(provider, public_url, anna):
    client = logged_in(anna)
    moved = client.get("/login/sso").url
    assert moved.startswith(f"{public_url}/login?next=")
    assert provider.log_in(client, provider.knows("a1"), client.get(moved).url).status_code == 302
    assert SsoIdentity.objects.get().user == anna.user


@pytest.mark.parametrize("state", ["made-up", ""])
def test_a_wrong_state(client, provider, assert_refused, state):
    back = provider.authorize(client.get("/login/sso").url, provider.knows("anna"), state=state)
    assert_refused(client.get(back), "Start it again", "The state in the provider's answer")


def test_an_answer_works_once_and_only_in_its_browser(client, provider, assert_refused):
    back = provider.authorize(client.get("/login/sso").url, provider.knows("anna"))
    assert_refused(Client().get(back), "another browser", "The state")
    assert client.get(back).url == "/"
    assert client.get(back).url == "/", "Back is no error while the login lasts"
    client.post("/logout")
    assert_refused(client.get(back), "Start it again", "The state")


def test_a_wrong_nonce(client, provider, assert_refused):
    back = provider.authorize(client.get("/login/sso").url, provider.knows("anna"), nonce="other")
    assert_refused(client.get(back), UNTRUSTED, "'nonce'")


@pytest.mark.parametrize(
    ("difference", "why"),
    [({}, None), ({"client_id": "payroll"}, "'aud'"), ({"host": "localhost"}, "'iss'")],
)
def test_a_genuine_token_counts_only_with_the_right_audience_and_issuer(
    client, provider, change_tokens, assert_refused, difference, why
):
    provider.knows("anna")
    page = client.get("/login/sso").url
    tokens = genuine_tokens(provider, page, **difference)
    change_tokens(lambda _refusal: tokens)
    response = client.get("/login/sso/callback", {"state": query_of(page)["state"], "code": "x"})
    if why:
        assert_refused(response, UNTRUSTED, why)
    else:
        assert is_logged_in(client)


def as_somebody_else(header, claims, signature):
    return header, claims | {"sub": "root"}, signature


def unsigned(header, claims, _signature):
    return header | {"alg": "none"}, claims, ""


def by_an_unknown_key(header, claims, signature):
    return header | {"kid": "other"}, claims, signature


@pytest.mark.parametrize(
    ("forge", "why"),
    [(as_somebody_else, "bad_signature"), (unsigned, "algorithm"), (by_an_unknown_key, "key_id")],
)
def test_a_wrong_signature(client, provider, change_tokens, assert_refused, forge, why):
    def forged(tokens):
        *parts, signature = tokens["id_token"].split(".")
        *parts, signature = forge(
            *(json.loads(urlsafe_b64decode(f"{p}==")) for p in parts), signature
        )
        parts = [urlsafe_b64encode(json.dumps(p).encode()).decode().rstrip("=") for p in parts]
        return tokens | {"id_token": ".".join([*parts, signature])}

    change_tokens(forged)
    assert_refused(provider.log_in(client, provider.knows("anna")), UNTRUSTED, why)
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "answer",
    [{"access_token": "x", "token_type": "Bearer"}, {"id_token": 7}, {"id_token": "x"}, []],
)
def test_an_answer_of_the_wrong_shape(client, provider, change_tokens, assert_refused, answer):
    change_tokens(lambda _tokens: answer)
    assert_refused(provider.log_in(client, provider.knows("anna")), UNTRUSTED, "The provider's")


def test_an_expired_token_and_then_a_provider_that_goes_down(client, settings, assert_refused):
    with running_provider("--token-max-age", "-60") as provider:
        use(provider, settings)
        assert_refused(provider.log_in(client, provider.knows("anna")), UNTRUSTED, "expired")
        back = provider.authorize(client.get("/login/sso").url, "anna")
    assert_refused(client.get(back), "Try again in a few minutes", "cannot be reached")


def test_a_provider_that_is_down(client, provider, settings, assert_refused):
    settings.TIDECHAT_OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert_refused(client.get("/login/sso"), "Try again in a few minutes", "cannot be reached")
    port = urlsplit(settings.TIDECHAT_OIDC_ISSUER).port
    said = str(AuditEntry.objects.get(kind="login_failure"))
    assert re.fullmatch(rf".* reached: 127.0.0.1:{port}: \[Errno \d+\] Connection refused", said)
    assert client.get("/login").status_code == 200


def test_a_person_who_declines(client, provider, assert_refused):
    declined = provider.http.post(client.get("/login/sso").url, data={"action": "deny"})
    assert_refused(client.get(declined.headers["Location"]), "did not let you in", "access_denied")


def test_an_error_from_outside_is_not_shown_and_forges_no_log_line(client, provider, caplog):
    query = {"error": "oops", "error_description": "Call us\nWARNING forged"}
    assert "Call us" not in client.get("/login/sso/callback", query).text
    assert "Call us WARNING forged" in caplog.text


def test_without_the_settings_there_is_no_single_sign_on(client):
    page = client.get("/login")
    assert "/login/sso" not in page.text and "passkey" not in page.text
    assert "sessionid" not in page.cookies
    assert client.get("/login/sso").status_code == 404


def test_starting_imports_none_of_the_slow_libraries(commands, provider):
    code = "import sys, config.asgi, config.urls; print(*sys.modules)"
    loaded = set(commands.python(code, provider.env).split())
    assert "chat.accounts.pages.sso" in loaded
    assert not loaded & {"authlib", "joserfc", "webauthn", "segno", "requests"}
