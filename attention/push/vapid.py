"""The key by which push services know this site."""

from email.utils import parseaddr
from functools import lru_cache

from cachetools.func import ttl_cache
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_pem_private_key,
)
from django.conf import settings
from django.utils.http import urlsafe_base64_encode

from attention.models import PushKey
from chat.storage.clock import now_ms

# Services refuse a signature for more than a day, and Apple's a new one more than once an hour.
VALID_SECONDS, REUSED_SECONDS = 12 * 3600, 6 * 3600


class SiteKey:
    def __init__(self, pem: str) -> None:
        self._pem, key = pem, load_pem_private_key(pem.encode(), password=None)
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public = urlsafe_base64_encode(point)

    @ttl_cache(maxsize=256, ttl=REUSED_SECONDS)
    def authorization(self, origin: str) -> str:
        # Slow to import, and only the notifier signs.
        from joserfc import jwt
        from joserfc.jwk import ECKey

        claims = {"aud": origin, "exp": now_ms() // 1000 + VALID_SECONDS, "sub": _contact()}
        token = jwt.encode({"alg": "ES256"}, claims, ECKey.import_key(self._pem))
        return f"vapid t={token}, k={self.public}"


def site_key() -> SiteKey:
    """It is made when it is first needed."""
    stored = PushKey.objects.first()
    if stored is None:
        stored, _created = PushKey.objects.get_or_create(pk=1, defaults={"private_key": _new_pem()})
    return _loaded(stored.private_key)


_loaded = lru_cache(maxsize=1)(SiteKey)


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def _contact() -> str:
    address: str = settings.TIDECHAT_PUBLIC_URL
    if address.startswith("https:"):
        return address
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
