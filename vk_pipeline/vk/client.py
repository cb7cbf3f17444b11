"""Calls to VK for one community, within its rate limit. No error text holds the token."""

import logging
from functools import cache
from typing import Any, TypeVar

import httpx
import msgspec
from django.conf import settings

from chat.messages.compose import storable
from vk_pipeline.payloads import Batch
from vk_pipeline.vk.downloads import download
from vk_pipeline.vk.errors import UPLOAD_FAILED, VkError, VkUnreachable
from vk_pipeline.vk.hosts import is_vk
from vk_pipeline.vk.objects import (
    Conversation,
    Conversations,
    LongPollReply,
    LongPollServer,
    Message,
    Messages,
)
from vk_pipeline.vk.rate_limit import RateLimit

API_VERSION = "5.199"
LONG_POLL_SECONDS = 25
PAGE_SIZE = 200
# Any other status is taken for an outage.
FILE_REFUSALS = {400, 403, 405, 406, 413, 415, 422}

Reply = TypeVar("Reply")

# Loading the certificates takes long.
_shared_ssl_context = cache(httpx.create_ssl_context)


def new_http_client() -> httpx.AsyncClient:
    """One for each community, so that none can use up the connections of another."""
    # httpx logs each URL, and Long Poll's holds its key.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    return httpx.AsyncClient(timeout=LONG_POLL_SECONDS + 10, verify=_shared_ssl_context())


class VkClient:
    def __init__(
        self, http: httpx.AsyncClient, limit: RateLimit, group_id: int, token: str
    ) -> None:
        self._http = http
        self._group_id = group_id
        self._token = token
        self._limit = limit

    async def get_messages(self, batch: Batch) -> Messages:
        fields = list(dict.fromkeys([*batch.fields, "photo_100"]))
        parameters = msgspec.to_builtins(batch) | {"fields": fields}
        return await self.call("messages.getById", Messages, **parameters)

    async def conversations(self, offset: int) -> list[Conversation]:
        """The latest first."""
        page = {"offset": offset, "count": PAGE_SIZE}
        return (await self.call("messages.getConversations", Conversations, **page)).items

    async def history(self, peer_id: int, offset: int = 0) -> list[Message]:
        """The latest first."""
        page = {"offset": offset, "count": PAGE_SIZE}
        return (await self.call("messages.getHistory", Messages, peer_id=peer_id, **page)).items

    async def send_message(
        self, peer_id: int, text: str, attachments: list[str], random_id: int
    ) -> int:
        """VK drops a `random_id` that it has seen lately. Returns the message's id."""
        content = {"message": text, "attachment": attachments}
        return await self.call(
            "messages.send",
            int,
            peer_id=peer_id,
            random_id=random_id,
            # An `@name` means somebody in the chat, not whoever has that name on VK.
            disable_mentions=True,
            **{name: value for name, value in content.items() if value},
        )

    async def download(self, url: str) -> bytes | None:
        return await download(self._http, url)

    async def post_file(self, url: str, field: str, name: str, content: bytes) -> object:
        if not is_vk(url):
            raise VkError(UPLOAD_FAILED, "The address for the upload is not VK's")
        return await self._request("POST", url, files={field: (name, content)})

    async def long_poll_server(self) -> LongPollServer:
        return await self.call("groups.getLongPollServer", LongPollServer)

    async def long_poll(self, server: LongPollServer, ts: str) -> LongPollReply:
        query = {"act": "a_check", "key": server.key, "ts": ts, "wait": LONG_POLL_SECONDS}
        return _read(await self._request("GET", server.server, params=query), LongPollReply)

    async def call(self, method: str, kind: type[Reply], **parameters: Any) -> Reply:
        form = {name: _form_value(value) for name, value in parameters.items()}
        form |= {"group_id": str(self._group_id), "access_token": self._token, "v": API_VERSION}
        # Without it VK goes by the caller's address, and may spell names in Latin letters.
        form["lang"] = settings.TIDECHAT_VK_LANG
        url = f"{settings.TIDECHAT_VK_API_URL.rstrip('/')}/{method}"
        async with self._limit:
            reply = _read(await self._request("POST", url, data=form), _Envelope)
        if reply.error:
            raise VkError(reply.error.error_code, self._without_token(reply.error.error_msg))
        return _read(reply.response, kind)

    async def _request(self, verb: str, url: str, **options: Any) -> object:
        try:
            response = await self._http.request(verb, url, **options)
            if "files" in options and response.status_code in FILE_REFUSALS:
                raise VkError(UPLOAD_FAILED, f"The file is refused: HTTP {response.status_code}")
            if response.status_code != httpx.codes.OK:
                raise VkUnreachable(f"VK answered HTTP {response.status_code}")
            return response.json()
        except (httpx.HTTPError, ValueError) as error:
            cause = self._without_token(f"{type(error).__name__}: {error}")
            raise VkUnreachable(f"No usable answer from VK ({cause})") from None

    def _without_token(self, text: str) -> str:
        return storable(text.replace(self._token, "[token]"))


class _Refusal(msgspec.Struct):
    error_code: int
    error_msg: str = ""


class _Envelope(msgspec.Struct):
    response: Any = None
    error: _Refusal | None = None


def _read(value: object, kind: type[Reply]) -> Reply:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        # As VK's own "unknown error": tried again, but not for ever.
        raise VkError(1, f"The reply has an unexpected shape: {error}") from None


def _form_value(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(int(value) if isinstance(value, bool) else value)
