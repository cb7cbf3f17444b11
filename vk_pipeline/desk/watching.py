"""The pipeline's job for a community's deadlines."""

import asyncio

from vk_pipeline.desk import deadlines
from vk_pipeline.worker.database import in_database
from vk_pipeline.worker.job import Job

LOOK_EVERY_SECONDS = 5


class Watching(Job):
    name = "deadlines"

    async def work(self) -> None:
        while True:
            await in_database(deadlines.act, self.community.chat_id)
            self.succeeded()
            await asyncio.sleep(LOOK_EVERY_SECONDS)
