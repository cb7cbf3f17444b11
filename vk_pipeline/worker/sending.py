"""Sends the channel's replies to VK. History is the outbox, for scheduled ones too."""

import asyncio
from hashlib import blake2b

from chat.history.read import Entry, page
from vk_pipeline import replies, state
from vk_pipeline.vk.errors import VkError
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
        chat_id, body = self.community.chat_id, entry.record.body
        target = body.extra[replies.EXTRA_KEY]
        failure = ""
        if target["group_id"] != self.group_id:
            failure = "The channel is linked to another community now."
        else:
            try:
                await self.vk.send_message(target["peer_id"], body.text, _random_id(chat_id, entry))
            except VkError as error:
                if not self.is_hopeless(error):
                    raise
                await self.note(error)
                failure = str(error)
        await asyncio.to_thread(replies.settle, chat_id, entry.seq, failure)


def _random_id(chat_id: int, entry: Entry) -> int:
    """The same for every attempt at one reply. A positive int32, since 0 turns VK's check off."""
    digest = blake2b(f"{chat_id}:{entry.seq}:{entry.record.time}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % (2**31 - 1) + 1
