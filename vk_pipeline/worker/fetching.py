"""The consumer of `vk-queue-<group_id>`: from a batch of ids to messages in the channel."""

import asyncio

from vk_pipeline import edits
from vk_pipeline.broker import dead_letters, names, prefetch
from vk_pipeline.broker.inbox import Inbox, acknowledge
from vk_pipeline.content.files import Copier, Files
from vk_pipeline.desk import pictures
from vk_pipeline.payloads import Batch, Malformed, decode
from vk_pipeline.vk.errors import Handling, VkError
from vk_pipeline.vk.objects import Messages
from vk_pipeline.worker import posted
from vk_pipeline.worker.database import in_database
from vk_pipeline.worker.job import Job
from vk_pipeline.worker.posting import erase_if_deleted, post

# For a whole batch. A file that has not come by then stays a link, and the messages go on.
FILES_SECONDS = 90
# A customer's picture that has not come is asked for again with their next message.
PICTURES_SECONDS = 5


class Fetching(Job):
    name = "fetching"

    @property
    def queue(self) -> str:
        return names.batch_queue(self.group_id)

    async def work(self) -> None:
        await self.broker.declare(self.queue)
        async with self.broker.channel(prefetch.BATCH) as channel:
            inbox = await Inbox(channel, self.queue).open()
            while True:
                for delivery in await inbox.take():
                    await self._settle(delivery.body)
                    await acknowledge(delivery)
                    self.succeeded()

    async def _settle(self, body: bytes) -> None:
        try:
            await self._fetch(decode(body, Batch))
        except Malformed as error:
            await dead_letters.set_aside(self.broker, self.queue, body, str(error))
        except VkError as error:
            if not self.is_hopeless(error):
                raise
            await self.note(error)
            shelf = names.PARKED if error.handling is Handling.PARK else names.DEAD_LETTERS
            await dead_letters.set_aside(self.broker, self.queue, body, str(error), shelf)

    async def _fetch(self, batch: Batch) -> None:
        if batch.group_id != self.group_id:
            raise Malformed(f"It belongs to group {batch.group_id}")
        edited = await asyncio.to_thread(edits.begin, batch)
        if not (ids := sorted({*edited, *await asyncio.to_thread(posted.unposted, batch)})):
            return
        batch = batch.narrowed_to(ids)
        messages = await self.vk.get_messages(batch)
        files = await Copier(self.vk, self.community.chat_id, FILES_SECONDS).files_of(messages)
        posting = asyncio.create_task(self._post(batch, messages, files, edited))
        try:
            await asyncio.shield(posting)
        finally:
            # A thread cannot be cancelled, and the job's successor must not post beside it.
            await asyncio.wait([posting])
        await self._fetch_pictures(messages)

    async def _post(
        self, batch: Batch, messages: Messages, files: dict[int, Files], edited: list[int]
    ) -> None:
        await in_database(post, self.community, batch, messages, files, edited)
        await in_database(erase_if_deleted, self.community.chat_id)
        await asyncio.to_thread(edits.finish, batch, edited)

    async def _fetch_pictures(self, messages: Messages) -> None:
        async def fetch(copier: Copier, peer_id: int) -> None:
            if image := await copier.content(urls[peer_id]):
                await in_database(pictures.keep, self.community, peer_id, image)

        peers = {message.peer_id for message in messages.items}
        urls = {
            one.id: one.photo_100 for one in messages.profiles if one.id in peers and one.photo_100
        }
        if urls:
            wanted = await in_database(pictures.wanted, self.community, urls)
            copier = Copier(self.vk, self.community.chat_id, PICTURES_SECONDS)
            await asyncio.gather(*(fetch(copier, peer_id) for peer_id in wanted))
