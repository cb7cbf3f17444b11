"""Single sign-on with OpenID Connect."""

import os
import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.address import is_loopback
from config.settings.environment import env


def _names(variable: str) -> list[str]:
    """A name that is pasted from the provider's pages may have no-break spaces."""
    return [" ".join(name.split()) for name in env.str(variable, "").split(",") if name.strip()]


def _words(variable: str) -> list[str]:
    return re.findall(r"[^\s,;]+", env.str(variable, ""))


# Providers show their discovery document's address at least as often as the issuer's own.
_typed = env.str("TIDECHAT_OIDC_ISSUER", "")
TIDECHAT_OIDC_ISSUER = _typed.removesuffix("/.well-known/openid-configuration").rstrip("/")
TIDECHAT_OIDC_CLIENT_ID = env.str("TIDECHAT_OIDC_CLIENT_ID", "")
TIDECHAT_OIDC_CLIENT_SECRET = env.str("TIDECHAT_OIDC_CLIENT_SECRET", "")
TIDECHAT_OIDC_ONLY = env.bool("TIDECHAT_OIDC_ONLY", False)
TIDECHAT_OIDC_DOMAINS = [name.lower().lstrip("@") for name in _words("TIDECHAT_OIDC_DOMAINS")]
TIDECHAT_OIDC_GROUPS = _names("TIDECHAT_OIDC_GROUPS")
TIDECHAT_OIDC_ADMIN_GROUP = " ".join(env.str("TIDECHAT_OIDC_ADMIN_GROUP", "").split())
TIDECHAT_OIDC_GROUPS_CLAIM = env.str("TIDECHAT_OIDC_GROUPS_CLAIM", "groups")
TIDECHAT_OIDC_TRUST_EMAIL = env.bool("TIDECHAT_OIDC_TRUST_EMAIL", False)
TIDECHAT_OIDC_SCOPES = _words("TIDECHAT_OIDC_SCOPES")

# A misspelt restriction would let everybody in.
_known = [name for name in globals() if name.startswith("TIDECHAT_OIDC_")]
for _name, _value in os.environ.items():
    if _name.upper().startswith("TIDECHAT_OIDC_") and _value.strip() and _name not in _known:
        raise ImproperlyConfigured(f"{_name} is not a setting. These are: {', '.join(_known)}.")

for _domain in TIDECHAT_OIDC_DOMAINS:
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", _domain):
        raise ImproperlyConfigured(
            f"TIDECHAT_OIDC_DOMAINS takes whole domains, such as example.com, not {_domain!r}."
        )

_needed = {
    "TIDECHAT_OIDC_ISSUER": TIDECHAT_OIDC_ISSUER,
    "TIDECHAT_OIDC_CLIENT_ID": TIDECHAT_OIDC_CLIENT_ID,
    "TIDECHAT_OIDC_CLIENT_SECRET": TIDECHAT_OIDC_CLIENT_SECRET,
}
if TIDECHAT_OIDC_ONLY or any(_needed.values()):
    if _missing := [name for name, value in _needed.items() if not value]:
        raise ImproperlyConfigured(f"Single sign-on also needs {' and '.join(_missing)}.")
    _url = urlsplit(TIDECHAT_OIDC_ISSUER)
    _schemes = {"http", "https"} if is_loopback(_url.hostname or "") else {"https"}
    if _url.scheme not in _schemes or not _url.hostname or _url.query or _url.fragment:
        raise ImproperlyConfigured(
            "TIDECHAT_OIDC_ISSUER must look like https://id.example.com/realms/staff "
            f"(http only on this machine), not {_typed!r}."
        )
