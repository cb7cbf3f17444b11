"""Reads the settings that say where the site is."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def public_origin(typed: str) -> str:
    """As a browser spells it in its Origin header."""
    if not typed:
        return ""
    url = urlsplit(typed.strip().lower())
    if url.scheme not in DEFAULT_PORTS or not url.hostname or url.path.strip("/") or url.username:
        raise ImproperlyConfigured(
            f"TIDECHAT_PUBLIC_URL must look like https://chat.example.com, not {typed!r}."
        )
    host = url.netloc.removesuffix(DEFAULT_PORTS[url.scheme])
    return f"{url.scheme}://{host.encode('idna').decode()}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
