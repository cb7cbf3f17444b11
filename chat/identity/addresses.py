"""Where a request comes from, and where links to this site point."""

from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest | None) -> str:
    """uvicorn has put X-Forwarded-For here already, if a proxy that it trusts sent it."""
    return str(request.META.get("REMOTE_ADDR", "")) if request else ""


def client_network(request: HttpRequest | None) -> str:
    """What a rate limit counts by: one IPv6 customer has a whole /64 to pick addresses from."""
    try:
        address = ip_address(client_address(request))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def absolute_url(path: str, shown_to: HttpRequest | None = None) -> str:
    """Give no request for a link that is mailed: its Host header is the sender's to choose."""
    if settings.TIDECHAT_PUBLIC_URL:
        return f"{settings.TIDECHAT_PUBLIC_URL}{path}"
    if shown_to:
        return shown_to.build_absolute_uri(path)
    return f"http://localhost:{settings.TIDECHAT_SERVED_PORT}{path}"


def site_origin(request: HttpRequest) -> str:
    return absolute_url("/", request).removesuffix("/")


def site_host(request: HttpRequest) -> str:
    return urlsplit(site_origin(request)).hostname or ""
