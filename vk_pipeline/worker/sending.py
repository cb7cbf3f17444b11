"""Sends the channel's replies to VK. History is the outbox, for scheduled ones too."""

import asyncio
from hashlib import blake2b

from django.core.files.storage import default_storage

from chat.files.store import path_of
from chat.history.read import Entry, page
from chat.history.record import Attachment
from vk_pipeline import own_answers, replies, state
from vk_pipeline.content.plain import plain_text
from vk_pipeline.vk.errors import FINAL, VkError
from vk_pipeline.vk.objects import Message
from vk_pipeline.vk.uploads import upload
from vk_pipeline.worker.job import Job

POLL_SECONDS = 0.5
PAGE_SIZE = 1000


class Sending(Job):
    name = "sending"

    async def work(self) -> None:
        # Named after the chat, so that linking another channel starts at its beginning.
        cursor = f"replies_read:{self.community.chat_id}"
        seq = int(
            (await asyncio.to_thread(state.read_hash, state.key(self.group_id))).get(cursor, 0)
        )
        while True:
            pending, read_to = await asyncio.to_thread(self._pending_after, seq)
            if pending:
                await self._send(pending)
                self.succeeded()
            if read_to == seq:
                await asyncio.sleep(POLL_SECONDS)
            else:
                seq = read_to
                await asyncio.to_thread(state.write, self.group_id, **{cursor: seq})

    def _pending_after(self, seq: int) -> tuple[Entry | None, int]:
        """One at a time, so that a reply deleted while another is being sent stays unsent."""
        entries = page(self.community.chat_id, after=seq, limit=PAGE_SIZE).entries
        pending = next((entry for entry in entries if replies.is_pending(entry.record)), None)
        return pending, pending.seq if pending else entries[-1].seq if entries else seq

    async def _send(self, entry: Entry) -> None:
        failure, message_id = "", 0
        if entry.record.body.extra[replies.EXTRA_KEY]["group_id"] != self.group_id:
            failure = "The channel is linked to another community now."
        else:
            try:
                message_id = await self._deliver(entry)
            except FileNotFoundError:
                failure = "One of its files is no longer stored."
            except VkError as error:
                if not self.is_hopeless(error):
                    raise
                await self.note(error)
                failure = str(error)
        await asyncio.to_thread(self._settle, entry.seq, failure, message_id)

    async def _deliver(self, entry: Entry) -> int:
        body, random_id = entry.record.body, _random_id(self.community.chat_id, entry)
        peer_id = body.extra[replies.EXTRA_KEY]["peer_id"]
        is_first = await asyncio.to_thread(own_answers.note_attempt, self.group_id, random_id)
        if not is_first and (earlier := await self._sent_earlier(peer_id, random_id)):
            return earlier.id
        attachments = []
        for file in body.files:
            content = await asyncio.to_thread(_content_of, file)
            attachments.append(
                await upload(self.vk, peer_id, file.name, file.content_type, content)
            )
        text = plain_text(body.text, body.format)
        return await self.vk.send_message(peer_id, text, attachments, random_id)

    async def _sent_earlier(self, peer_id: int, random_id: int) -> Message | None:
        """After a long outage VK has forgotten the `random_id`, but its history has not."""
        try:
            history = await self.vk.history(peer_id)
        except VkError as error:
            if error.handling not in FINAL:
                raise
            return None
        return next((each for each in history if each.out and each.random_id == random_id), None)

    def _settle(self, seq: int, failure: str, message_id: int) -> None:
        own_answers.note_sent(self.group_id, message_id)
        replies.settle(self.community.chat_id, seq, failure, message_id)
        state.count(self.group_id, **{"answers_failed" if failure else "answers_sent": 1})


def _content_of(file: Attachment) -> bytes:
    with default_storage.open(path_of(file.id)) as stored:
        return bytes(stored.read())


def _random_id(chat_id: int, entry: Entry) -> int:
    """The same for every attempt at one reply. A positive int32, since 0 turns VK's check off."""
    digest = blake2b(f"{chat_id}:{entry.seq}:{entry.record.time}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % (2**31 - 1) + 1
