"""What a request that succeeded was answered, so that its repetition can be answered alike.

A receipt is found and unsealed by a secret made from the whole request, which is stored nowhere.
So a token, a cookie or a message in the reply cannot be read out of Redis.
"""

import hmac
import secrets
from collections.abc import Sequence

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from chat.storage.client import redis
from chat.storage.scripts import Script, write_when_full

KEEP = Script("chat/storage/lua/keep_receipt.lua", "write_when_full")
DONE_SECONDS = 24 * 3600
# Short, because a reply may show what has since been deleted.
REPLY_SECONDS = 10 * 60
NONCE_BYTES = 12


class Receipt:
    def __init__(self, secret: bytes) -> None:
        self.name = hmac.digest(secret, b"name", "sha256").hex()[:32]
        self._cipher = AESGCM(hmac.digest(secret, b"seal", "sha256"))

    def read(self) -> tuple[bool, bytes | None]:
        """Whether the request was done, and its reply if that is still kept."""
        done, sealed = redis().execute_command("MGET", *_keys(self.name))
        reply = sealed and self._cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None)
        return bool(done), reply

    def keep(self, reply: bytes) -> None:
        nonce = secrets.token_bytes(NONCE_BYTES)
        sealed = nonce + self._cipher.encrypt(nonce, reply, None)
        KEEP(_keys(self.name), [DONE_SECONDS, REPLY_SECONDS, sealed])


def supersede(browser: bytes, latest: Sequence[Receipt]) -> None:
    """Drops the receipts that were given here last time for this browser."""
    names = [receipt.name for receipt in latest]
    key = _key(browser.hex()[:32], "latest")
    earlier = write_when_full("SET", key, " ".join(names), "EX", DONE_SECONDS, "GET") or b""
    for name in set(earlier.decode().split()) - set(names):
        redis().delete(*_keys(name))


def _keys(name: str) -> list[str]:
    return [_key(name, "done"), _key(name, "reply")]


def _key(name: str, part: str) -> str:
    return f"tc:receipt:{{{name}}}:{part}"
