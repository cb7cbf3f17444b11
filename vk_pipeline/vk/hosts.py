"""Which addresses may be asked for a file, or given one. They come from strangers' messages."""

import httpx
from django.conf import settings

# With their subdomains.
DOMAINS = (
    *("vk.com", "vk.ru", "vk.me", "userapi.com", "vk-cdn.net"),
    *("vkuserphoto.ru", "vkuseraudio.net", "vkuseraudio.ru"),
)


def is_vk(address: str) -> bool:
    """The configured API counts too, which is how the stand-in serves its files."""
    try:
        url, api = httpx.URL(address), httpx.URL(settings.TIDECHAT_VK_API_URL)
        host = url.host
    except (httpx.InvalidURL, ValueError):
        return False
    if url.userinfo:
        return False
    if (url.scheme, host, url.port) == (api.scheme, api.host, api.port):
        return True
    is_listed = any(f".{host}".endswith(f".{domain}") for domain in DOMAINS)
    return is_listed and url.scheme == "https" and url.port is None
