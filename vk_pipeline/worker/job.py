"""What the jobs of a community share: how they meet a failure."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from vk_pipeline import communities, pauses, state
from vk_pipeline.broker.connection import Broker
from vk_pipeline.broker.topology import DELAYS
from vk_pipeline.models import Community
from vk_pipeline.vk.client import VkClient
from vk_pipeline.vk.errors import FINAL, Handling, VkError
from vk_pipeline.worker.database import in_database
from vk_pipeline.worker.retries import Retries

*BACK_OFF_DELAYS, LONG_PAUSE = DELAYS
MAX_ATTEMPTS = 8


@dataclass
class Job(ABC):
    name: ClassVar[str]

    community: Community
    vk: VkClient
    broker: Broker
    retries: Retries
    # Set when events may have been missed.
    outage: asyncio.Event
    _failures: int = 0
    _refusals: int = 0

    @abstractmethod
    async def work(self) -> None:
        """Runs until something fails, and can then be called again."""

    @property
    def group_id(self) -> int:
        return self.community.group_id

    async def run(self) -> None:
        # A restart does not cut a pause short.
        await asyncio.sleep(await asyncio.to_thread(pauses.seconds_left, self.group_id, self.name))
        while True:
            try:
                await self.work()
            except Exception as error:  # One group's failure must not reach the others.
                if self.broker.is_lost:
                    raise
                await self.note(error)
                handling = error.handling if isinstance(error, VkError) else None
                if handling is Handling.PAUSE_GROUP:
                    await in_database(communities.pause, self.community, str(error))
                    return
                self._refusals += handling is Handling.BACK_OFF
                await self.retries.pause(self.group_id, self.name, self._next_delay(handling))

    def succeeded(self) -> None:
        self._failures = self._refusals = 0

    def is_hopeless(self, error: VkError) -> bool:
        """An outage or a rate limit never makes it so: they say nothing against the request."""
        if error.handling is Handling.BACK_OFF:
            return self._refusals + 1 >= MAX_ATTEMPTS
        return error.handling in FINAL

    async def note(self, error: Exception) -> None:
        await asyncio.to_thread(state.note_error, self.group_id, error)

    def _next_delay(self, handling: Handling | None) -> int:
        if handling is Handling.RETRY_SHORTLY:
            return DELAYS[0]
        if handling is Handling.LONG_PAUSE:
            return LONG_PAUSE
        self._failures += 1
        return BACK_OFF_DELAYS[min(self._failures, len(BACK_OFF_DELAYS)) - 1]
