"""Where the broker is: `AMQP_URL`, else a private one."""

from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.utils.module_loading import import_string

from chat.errors import Invalid

MANAGEMENT_BY_SCHEME = {"amqp": ("http", 15672), "amqps": ("https", 15671)}


@dataclass(frozen=True)
class Address:
    amqp_url: str = field(repr=False)
    management_url: str = field(repr=False)

    @property
    def virtual_host(self) -> str:
        return unquote(urlsplit(self.amqp_url).path[1:]) or "/"

    @property
    def management_root(self) -> str:
        """The management URL without its login, and so fit for error texts."""
        url = urlsplit(self.management_url)
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}"

    @property
    def management_login(self) -> tuple[str, str]:
        url = urlsplit(self.management_url)
        url = url if url.username else urlsplit(self.amqp_url)
        return unquote(url.username or "guest"), unquote(url.password or "guest")


def is_private() -> bool:
    return not settings.AMQP_URL


def find() -> Address:
    """A private broker is started if need be, and stays up while this process lives."""
    if is_private():
        return Address(*import_string(settings.TIDECHAT_BROKER_STARTER)())
    url = urlsplit(settings.AMQP_URL)
    if url.scheme not in MANAGEMENT_BY_SCHEME or not url.hostname:
        raise Invalid("AMQP_URL must look like amqp://user:password@host:5672/vhost.")
    scheme, port = MANAGEMENT_BY_SCHEME[url.scheme]
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
    return Address(settings.AMQP_URL, settings.AMQP_MANAGEMENT_URL or f"{scheme}://{host}:{port}")
