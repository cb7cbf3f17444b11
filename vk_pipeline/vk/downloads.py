"""Fetches a file that a message names."""

from contextlib import suppress

import httpx

from chat.files.store import max_upload_bytes
from vk_pipeline.vk.hosts import is_vk

SILENCE_SECONDS = 10
MAX_REDIRECTS = 3


async def download(http: httpx.AsyncClient, url: str) -> bytes | None:
    """None unless it all comes from VK's own hosts, within the limit for an upload."""
    with suppress(httpx.HTTPError, httpx.InvalidURL):
        for _ in range(MAX_REDIRECTS + 1):
            if not is_vk(url):
                break
            async with http.stream("GET", url, timeout=SILENCE_SECONDS) as response:
                if response.next_request is None:
                    return await _limited(response) if response.is_success else None
                url = str(response.next_request.url)
    return None


async def _limited(response: httpx.Response) -> bytes | None:
    content = bytearray()
    async for chunk in response.aiter_bytes():
        content += chunk
        if len(content) > max_upload_bytes():
            return None
    return bytes(content)
