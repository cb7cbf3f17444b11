"""Encrypts pushes and hands them to their services, many at once, in a thread of its own."""

import asyncio
import hmac
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Thread
from typing import NamedTuple

import aiohttp
import http_ece
import msgspec
import uvloop
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from yarl import URL

from attention.models import Subscription
from attention.push.answers import NO_ANSWER, Answer
from attention.push.services import origin_of
from attention.push.vapid import SiteKey
from attention.wording import Notification

TIMEOUT_SECONDS = 10


class Request(NamedTuple):
    subscription: Subscription
    notification: Notification
    topic: str
    # How long the service keeps it for a device that is offline.
    ttl_ms: int


class Client:
    def __init__(self) -> None:
        self._loop = uvloop.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="push", daemon=True)
        self._thread.start()
        self._session = asyncio.run_coroutine_threadsafe(_new_session(), self._loop).result()

    def send(self, requests: Sequence[Request], key: SiteKey) -> list[Future[Answer]]:
        """All are encrypted first, or the two threads would swap the interpreter for each."""
        posts = [_encrypted(request, key) for request in requests]
        return [asyncio.run_coroutine_threadsafe(self._post(*one), self._loop) for one in posts]

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._end(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _post(self, endpoint: str, headers: dict[str, str], body: bytes) -> Answer:
        try:
            async with self._session.post(
                URL(endpoint, encoded=True), headers=headers, data=body, allow_redirects=False
            ) as response:
                return Answer(response.status, response.headers.get("Retry-After", ""))
        except (aiohttp.ClientError, OSError, ValueError):
            return Answer(NO_ANSWER)

    async def _end(self) -> None:
        posts = asyncio.all_tasks() - {asyncio.current_task()}
        for post in posts:
            post.cancel()
        await asyncio.gather(*posts, return_exceptions=True)
        await self._session.close()


def _encrypted(request: Request, key: SiteKey) -> tuple[str, dict[str, str], bytes]:
    """Its address, headers and body."""
    to = request.subscription
    auth = urlsafe_base64_decode(to.auth)
    body = http_ece.encrypt(
        msgspec.json.encode(request.notification),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(to.p256dh),
        auth_secret=auth,
    )
    headers = {
        "Authorization": key.authorization(str(origin_of(to.endpoint))),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(request.ttl_ms // 1000),
        # The service can read it, and must not learn who shares a chat.
        "Topic": urlsafe_base64_encode(hmac.digest(auth, request.topic.encode(), "sha256")[:24]),
        # A sleeping phone is woken for nothing less.
        "Urgency": "high",
    }
    return to.endpoint, headers, body


async def _new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
    )
