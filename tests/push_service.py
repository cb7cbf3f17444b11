"""A push service on loopback, and the browsers behind it. It shares no code with the sender."""

import asyncio
import json
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from functools import cache
from threading import Thread
from typing import NamedTuple

import uvloop
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SILENCE = "silence"
LARGEST_BODY = 4096


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Received(NamedTuple):
    headers: dict
    body: bytes
    at: float


class Device:
    def __init__(self, origin, site_key):
        self.name, self.site_key = secrets.token_urlsafe(12), site_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._auth)}
        self.json = {"endpoint": f"{origin}/{self.name}", "expirationTime": None, "keys": keys}
        # For the next requests: SILENCE, or a status and headers. After them it accepts.
        self.answers = []
        self.requests = 0
        self.accepted = []

    @property
    def pushes(self):
        return [self._decrypted(one.body) for one in list(self.accepted)]

    @property
    def seqs(self):
        return [push["seq"] for push in self.pushes]

    def _decrypted(self, body):
        """As RFC 8291 and RFC 8188 say, for a single record."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), public_key(sender))
        info = b"WebPush: info\0" + self._point + sender
        material = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded[-1] == 2
        return json.loads(padded[:-1])


@cache
def check_vapid(authorization, origin, site_key):
    scheme, _space, rest = authorization.partition(" ")
    fields = dict(part.strip().split("=", 1) for part in rest.split(","))
    assert (scheme, fields["k"]) == ("vapid", site_key)
    head, claims, signature = fields["t"].split(".")
    r, s = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    public_key(decoded(site_key)).verify(
        encode_dss_signature(r, s), f"{head}.{claims}".encode(), ec.ECDSA(SHA256())
    )
    head, claims = json.loads(decoded(head)), json.loads(decoded(claims))
    assert (head["alg"], claims["aud"]) == ("ES256", origin)
    assert 0 < claims["exp"] - time.time() <= 86400
    assert claims["sub"].startswith(("mailto:", "https://"))


class PushService:
    def __init__(self, delay):
        self.delay, self.devices, self.origin = delay, {}, None
        self.faults = []
        self.accepted = 0

    def device(self, site_key):
        device = Device(self.origin, site_key)
        self.devices[device.name] = device
        return device

    def subscribe(self, caller):
        device = self.device(caller.get("/push/key")["key"])
        device.id = caller.post("/me/push", device.json)["id"]
        return device

    async def handle(self, request):
        body, headers = await request.read(), request.headers
        try:
            device = self.devices[request.path[1:]]
            check_vapid(headers["Authorization"], self.origin, device.site_key)
            assert (request.method, headers["Content-Encoding"]) == ("POST", "aes128gcm")
            assert int(headers["TTL"]) >= 0 and len(headers["Topic"]) <= 32
            assert len(body) <= LARGEST_BODY
        except Exception as fault:  # noqa: BLE001
            self.faults.append(fault)
            return web.Response(status=400)
        answer = device.answers.pop(0) if device.answers else None
        device.requests += 1
        await asyncio.sleep(3600 if answer == SILENCE else self.delay)
        if answer:
            return web.Response(status=answer[0], headers=answer[1])
        device.accepted.append(Received(dict(headers), body, time.monotonic()))
        self.accepted += 1
        return web.Response(status=201)


@contextmanager
def push_service(delay=0):
    """Fails in the end if any request was not as the standards ask."""
    service, loop = PushService(delay), uvloop.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()

    async def start():
        server = web.Server(service.handle, handler_cancellation=True, access_log=None)
        runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        return runner

    runner = asyncio.run_coroutine_threadsafe(start(), loop).result()
    service.origin = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield service
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
    assert not service.faults
