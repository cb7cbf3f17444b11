"""The site's address, and what follows from it: host names, cookies, sign-up and email."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.address import is_loopback, public_origin
from config.settings.environment import env

TIDECHAT_PUBLIC_URL = public_origin(env.str("TIDECHAT_PUBLIC_URL", ""))
# `serve` exports these two for its children.
TIDECHAT_SERVED_HOST = env.str("TIDECHAT_SERVED_HOST", "127.0.0.1")
TIDECHAT_SERVED_PORT = env.int("TIDECHAT_SERVED_PORT", 8000)

_public_host = urlsplit(TIDECHAT_PUBLIC_URL).hostname
_hosts = ["localhost", "127.0.0.1", "[::1]"]
if _public_host:
    _hosts.append(f"[{_public_host}]" if ":" in _public_host else _public_host)
elif not is_loopback(TIDECHAT_SERVED_HOST):
    _hosts = ["*"]  # Safe, since no link in an email is built from a request.
ALLOWED_HOSTS = [host.strip() for host in env.list("ALLOWED_HOSTS", default=_hosts)]
CSRF_TRUSTED_ORIGINS = [TIDECHAT_PUBLIC_URL] if TIDECHAT_PUBLIC_URL else []

_is_local = all(map(is_loopback, [TIDECHAT_SERVED_HOST, *ALLOWED_HOSTS, _public_host or "::1"]))
TIDECHAT_SIGNUP = env.str("TIDECHAT_SIGNUP", "open" if _is_local else "invite").strip().lower()
if TIDECHAT_SIGNUP not in {"open", "invite"}:
    raise ImproperlyConfigured(f"TIDECHAT_SIGNUP must be open or invite, not {TIDECHAT_SIGNUP!r}.")

if TIDECHAT_PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 86400
    # HSTS for subdomains, and preloading, bind other sites: that is not for a chat to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGIN_URL = "login"
SESSION_COOKIE_AGE = 90 * 86400
AUTHENTICATION_BACKENDS = ["chat.accounts.backend.ThrottledBackend"]
PASSWORD_HASHERS = ["chat.accounts.hashers.Argon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

EMAIL_URL = env.str("EMAIL_URL", "")
if EMAIL_URL:
    globals().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"Tidechat <tidechat@{_public_host or 'localhost'}>")

# 0 is for ever. It is no choice on a page, so that an administrator cannot erase their own tracks.
TIDECHAT_AUDIT_DAYS = env.int("TIDECHAT_AUDIT_DAYS", 0)
if not 0 <= TIDECHAT_AUDIT_DAYS <= 36_500:
    raise ImproperlyConfigured("TIDECHAT_AUDIT_DAYS must be from 0 (for ever) to 36500.")
