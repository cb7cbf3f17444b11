"""Asks VK for new events, for a machine that VK cannot reach."""

import asyncio
from typing import Any

from vk_pipeline import state
from vk_pipeline.incoming import arrivals, events
from vk_pipeline.payloads import Malformed
from vk_pipeline.vk.errors import VkUnreachable
from vk_pipeline.worker.job import Job

TS_TOO_OLD, KEY_EXPIRED, BOTH_LOST = 1, 2, 3


class LongPoll(Job):
    name = "long_poll"

    async def work(self) -> None:
        server = await self.vk.long_poll_server()
        ts = (await asyncio.to_thread(state.read, self.group_id)).long_poll_ts
        ts = ts or await self._advance(server.ts)
        while True:
            reply = await self.vk.long_poll(server, ts)
            if reply.failed in {KEY_EXPIRED, BOTH_LOST}:
                server = await self.vk.long_poll_server()
            elif reply.failed > BOTH_LOST or reply.ts == "":
                raise VkUnreachable(f"Long Poll gave no position (failed={reply.failed})")
            if reply.failed in {TS_TOO_OLD, BOTH_LOST}:
                await self.note(
                    VkUnreachable("Long Poll lost its place; VK may have skipped events")
                )
                self.outage.set()
            if reply.failed != KEY_EXPIRED:
                ts = await self._advance(reply.ts or server.ts, *reply.updates)
            self.succeeded()

    async def _advance(self, ts: str | int, *updates: Any) -> str:
        await asyncio.to_thread(self._store, str(ts), updates)
        return str(ts)

    def _store(self, ts: str, updates: tuple[Any, ...]) -> None:
        for update in updates:
            try:
                arrivals.accept(events.parse(update))
            except Malformed as error:
                state.note_error(self.group_id, VkUnreachable(f"An event is unreadable: {error}"))
        state.write(self.group_id, long_poll_ts=ts)
