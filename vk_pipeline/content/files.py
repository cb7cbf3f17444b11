"""Copies a message's files from VK, so that no reader's browser has to ask VK for them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

from chat.errors import StorageFull
from chat.files.store import store
from chat.history.record import Attachment
from chat.messages.compose import MAX_FILES
from vk_pipeline.content.attachments import Download
from vk_pipeline.content.wording import Wording
from vk_pipeline.vk.client import VkClient
from vk_pipeline.vk.objects import Messages

AT_ONCE = 4

Files = dict[str, Attachment]


class Copier:
    """For one batch. It gives up on whatever has not come after `seconds`."""

    def __init__(self, vk: VkClient, chat_id: int, seconds: float) -> None:
        self._vk = vk
        self._chat_id = chat_id
        self._slots = asyncio.Semaphore(AT_ONCE)
        # A file is in memory until it is stored.
        self._messages = asyncio.Semaphore(AT_ONCE)
        self._deadline = asyncio.get_running_loop().time() + seconds

    async def files_of(self, reply: Messages) -> dict[int, Files]:
        """For each message's number, its files by their addresses and in its own order."""
        wanted = {each.number: Wording(each, reply.name_of).downloads for each in reply.items}
        wanted = {number: downloads for number, downloads in wanted.items() if downloads}
        return dict(
            zip(wanted, await asyncio.gather(*map(self._files, wanted.values())), strict=True)
        )

    async def content(self, url: str) -> bytes | None:
        async with self._slots:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._deadline):
                    return await self._vk.download(url)
        return None

    async def _files(self, downloads: Sequence[Download]) -> Files:
        wanted = list({each.url: each for each in downloads}.values())[:MAX_FILES]
        async with self._messages:
            return {each.url: copy for each in wanted if (copy := await self._copy(each))}

    async def _copy(self, download: Download) -> Attachment | None:
        content = await self.content(download.url)
        # For a file that has gone, VK serves a page that says so.
        if not content or download.size not in {0, len(content)}:
            return None
        try:
            copy = await asyncio.to_thread(store, self._chat_id, download.name, BytesIO(content))
        except (StorageFull, OSError):
            return None
        return copy if copy.width or not download.is_picture else None
