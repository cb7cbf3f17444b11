"""Keeps each linked community's jobs running, and follows what administrators change."""

import asyncio
import logging
from typing import NamedTuple

from django.db import Error as DatabaseError

from chat.models.encrypted import CannotDecrypt
from vk_pipeline import communities
from vk_pipeline.broker import dead_letters, names
from vk_pipeline.broker.connection import Broker
from vk_pipeline.desk.watching import Watching
from vk_pipeline.models import Community
from vk_pipeline.vk.client import VkClient, new_http_client
from vk_pipeline.vk.rate_limit import RateLimit
from vk_pipeline.worker.catching_up import CatchingUp
from vk_pipeline.worker.database import in_database
from vk_pipeline.worker.fetching import Fetching
from vk_pipeline.worker.job import Job
from vk_pipeline.worker.long_poll import LongPoll
from vk_pipeline.worker.retries import Retries
from vk_pipeline.worker.sending import Sending

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 1


class Served(NamedTuple):
    community: Community
    task: asyncio.Task[None]


class Supervisor:
    def __init__(self, broker: Broker, *, fetch: bool, demo: bool) -> None:
        self._broker = broker
        self._fetch = fetch
        self._demo = demo
        self._retries = Retries(broker)
        self._limits: dict[int, RateLimit] = {}
        self._served: dict[int, Served] = {}

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._retries.receive_forever())
            while True:
                try:
                    await self._follow(await in_database(communities.active, self._demo), tasks)
                except DatabaseError as error:
                    logger.warning("The linked communities cannot be read: %s", error)
                await asyncio.sleep(REFRESH_SECONDS)

    async def _follow(self, active: dict[int, Community], tasks: asyncio.TaskGroup) -> None:
        for group_id, served in list(self._served.items()):
            if group_id not in active or active[group_id].updated_at != served.community.updated_at:
                await self._stop(group_id)
        if fresh := active.keys() - self._served.keys():
            await dead_letters.replay(self._broker, names.PARKED, lambda it: it.group_id in fresh)
        for group_id in fresh:
            community = active[group_id]
            self._served[group_id] = Served(community, tasks.create_task(self._serve(community)))

    async def _stop(self, group_id: int) -> None:
        task = self._served.pop(group_id).task
        task.cancel()
        await asyncio.wait([task])

    async def _serve(self, community: Community) -> None:
        try:
            token = community.token
        except CannotDecrypt as error:
            logger.error("Group %s is not served. %s", community.group_id, error)
            return
        kinds: list[type[Job]] = [Sending, Watching]
        if self._fetch:
            kinds.append(Fetching)
        if self._fetch and community.source != Community.Source.OUTSIDE:
            kinds.append(CatchingUp)
        if community.source == Community.Source.LONG_POLL:
            kinds.append(LongPoll)
        limit = self._limits.setdefault(community.group_id, RateLimit())
        async with new_http_client() as http, asyncio.TaskGroup() as jobs:
            vk = VkClient(http, limit, community.group_id, token)
            outage = asyncio.Event()
            for kind in kinds:
                jobs.create_task(kind(community, vk, self._broker, self._retries, outage).run())
