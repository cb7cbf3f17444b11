"""Reads the settings that say where the site is."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def public_origin(typed: str) -> str:
    """As a browser spells it in its Origin header."""
    return _origin(typed, "TIDECHAT_PUBLIC_URL", "https://chat.example.com") if typed else ""


def push_origins(typed: str) -> list[str]:
    """A host may begin with `*.`, and `none` is the empty list."""
    listed = [] if typed.lower() == "none" else typed.replace(",", " ").split()
    example = "https://push.example.com,https://*.example.org"
    origins = [_origin(one, "TIDECHAT_PUSH_ORIGINS", example) for one in listed]
    if wrong := [one for one in origins if "*" in one.replace("://*.", "", 1)]:
        raise ImproperlyConfigured(
            f"TIDECHAT_PUSH_ORIGINS takes a * only as in https://*.example.org, not {wrong[0]!r}."
        )
    return list(dict.fromkeys(origins))


def _origin(typed: str, setting: str, example: str) -> str:
    url = urlsplit(typed.strip().lower())
    if url.scheme not in DEFAULT_PORTS or not url.hostname or url.path.strip("/") or url.username:
        raise ImproperlyConfigured(f"{setting} must look like {example}, not {typed!r}.")
    host = url.netloc.removesuffix(DEFAULT_PORTS[url.scheme])
    return f"{url.scheme}://{host.encode('idna').decode()}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
