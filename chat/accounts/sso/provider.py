"""Talking to the provider. Authlib is slow to import, so import this only where it is called."""

from typing import Any, NamedTuple

from authlib.integrations.django_client import DjangoIntegration, DjangoOAuth2App
from django.conf import settings
from django.http import HttpRequest

from chat.accounts.refusals import TurnedDown
from chat.accounts.sso import rules
from chat.accounts.sso.claims import Claims
from chat.accounts.sso.failures import explained

TIMEOUT_SECONDS = 10
CLOCK_SKEW_SECONDS = 30
ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")

Tokens = dict[str, Any]


class Answer(NamedTuple):
    claims: Claims
    refresh_token: str
    # What `start` was asked to keep.
    errand: dict[str, str]


class Provider:
    """Its settings and keys are read anew for each login, so none is ever out of date.

    Every method raises LoginRefused.
    """

    @explained()
    def __init__(self) -> None:
        options = {"code_challenge_method": "S256", "default_timeout": TIMEOUT_SECONDS}
        self._app = DjangoOAuth2App(
            DjangoIntegration("sso"),
            client_id=settings.TIDECHAT_OIDC_CLIENT_ID,
            client_secret=settings.TIDECHAT_OIDC_CLIENT_SECRET,
            server_metadata_url=f"{settings.TIDECHAT_OIDC_ISSUER}/.well-known/openid-configuration",
            client_kwargs=options,
        )
        self._metadata = self._app.load_server_metadata()
        if missing := [name for name in ENDPOINTS if not self._metadata.get(name)]:
            raise ValueError(f"The discovery document has no {missing[0]}")
        methods = self._metadata.get("token_endpoint_auth_methods_supported")
        if methods and "client_secret_basic" not in methods:
            self._app.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"  # noqa: S105

    @explained()
    def start(self, request: HttpRequest, callback: str, *, afresh: bool, **errand: str) -> str:
        """Returns the provider's page. `afresh` has it ask even somebody who is logged in there."""
        extra = {"prompt": "login", "max_age": "0"} if afresh else {}
        if rules.is_google():  # Only so does it give a refresh token.
            extra |= {"access_type": "offline", "prompt": "select_account consent"}
        made = self._app.create_authorization_url(callback, scope=self._scope(), **extra)
        self._app.save_authorize_data(request, redirect_uri=callback, errand=errand, **made)
        return str(made["url"])

    def expects(self, request: HttpRequest) -> bool:
        return self._kept_for(request) is not None

    @explained()
    def finish(self, request: HttpRequest) -> Answer:
        kept = self._kept_for(request)
        tokens = self._app.authorize_access_token(request, leeway=CLOCK_SKEW_SECONDS)
        if "id_token" not in tokens:
            raise ValueError("The answer has no ID token")
        said = self._completed(tokens, tokens["userinfo"])
        return Answer(Claims.of(said), tokens.get("refresh_token") or "", kept["errand"])

    @explained()
    def refresh(self, refresh_token: str) -> Tokens:
        grant = {"grant_type": "refresh_token", "refresh_token": refresh_token}
        return dict(self._app.fetch_access_token(**grant))

    @explained()
    def claims_after_refresh(self, tokens: Tokens, subject: str) -> Claims | None:
        """None where the answer does not show the person's groups."""
        signed = self._app.parse_id_token(tokens, None, leeway=CLOCK_SKEW_SECONDS)
        if signed and signed["sub"] != subject:
            raise ValueError("The ID token is about somebody else")
        said = self._completed(tokens, signed or {"sub": subject})
        return Claims.of(said) if signed or settings.TIDECHAT_OIDC_GROUPS_CLAIM in said else None

    def try_credentials(self, callback: str) -> None:
        """A provider that knows the client and its secret refuses only the made-up code."""
        try:
            with explained():
                if not self._app.fetch_jwk_set()["keys"]:
                    raise ValueError("The provider publishes no keys")
                self._app.fetch_access_token(callback, code="doctor", code_verifier="0" * 43)
        except TurnedDown:
            return

    def _kept_for(self, request: HttpRequest) -> Any:
        return self._app.framework.get_state_data(request.session, request.GET.get("state"))

    def _scope(self) -> str:
        wanted = ["offline_access", *(["groups"] if rules.uses_groups() else [])]
        offered = [one for one in wanted if one in self._metadata.get("scopes_supported", [])]
        scopes = settings.TIDECHAT_OIDC_SCOPES or ["email", "profile", *offered]
        return " ".join(dict.fromkeys(["openid", *scopes]))

    def _completed(self, tokens: Tokens, signed: dict[str, Any]) -> dict[str, Any]:
        """Some providers keep the ID token short, and tell the rest when they are asked."""
        needed = {"email", "email_verified"}
        needed |= {settings.TIDECHAT_OIDC_GROUPS_CLAIM} if rules.uses_groups() else set()
        if needed <= signed.keys() or not self._metadata.get("userinfo_endpoint"):
            return signed
        bearer = {"access_token": tokens["access_token"], "token_type": "Bearer"}
        more = dict(self._app.userinfo(token=bearer | {"userinfo": signed}))
        # Whether an address is verified counts only beside that address.
        if "email" not in signed:
            return more | signed | {"email_verified": more.get("email_verified")}
        if more.get("email") != signed["email"]:
            more.pop("email_verified", None)
        return more | signed
