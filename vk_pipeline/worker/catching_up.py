"""Finds, in the conversations' history, what no event has announced."""

import asyncio
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from chat.storage.clock import now_ms, to_ms
from vk_pipeline import state
from vk_pipeline.incoming import arrivals
from vk_pipeline.incoming.events import EDITED, INCOMING, OUTGOING, Event
from vk_pipeline.vk.client import PAGE_SIZE
from vk_pipeline.vk.errors import FINAL, VkError
from vk_pipeline.vk.objects import Message
from vk_pipeline.worker import posted
from vk_pipeline.worker.job import Job

# Nothing tells us that VK has given up on a callback, so history is read regularly.
EVERY_SECONDS = 300
CLOCK_SLACK_SECONDS = 300
# VK allows edits for this long. It is also as far back as a community's first reading goes.
DAY_SECONDS = 86_400


class Missed(NamedTuple):
    event_type: str
    message: Message


class CatchingUp(Job):
    name = "catching_up"

    async def work(self) -> None:
        self.outage.set()
        while True:
            after_outage = self.outage.is_set()
            self.outage.clear()
            await self._catch_up(after_outage=after_outage)
            self.succeeded()
            with suppress(TimeoutError):
                async with asyncio.timeout(EVERY_SECONDS):
                    await self.outage.wait()

    async def _catch_up(self, *, after_outage: bool) -> None:
        began, since, answers_since = await asyncio.to_thread(self._position)
        # An edit does not move its conversation up, so it takes a longer look to find one.
        oldest = since - DAY_SECONDS * after_outage
        missed: list[Missed] = []
        for peer_id in await self._peers(oldest):
            history = await self._history(peer_id, oldest)
            missed += await asyncio.to_thread(self._missed, history, since, answers_since)
        missed.sort(key=lambda each: (each.message.date, each.message.number))
        position = max(since, began - CLOCK_SLACK_SECONDS)
        await asyncio.to_thread(self._announce, missed, position)

    def _position(self) -> tuple[int, int, int]:
        """In seconds: now, up to when all is announced, and since when we know our answers."""
        now = now_ms() // 1000
        saved = state.read_hash(state.key(self.group_id))
        since_field, answers_field = self._fields
        if since_field not in saved:
            since = max(to_ms(self.community.updated_at) // 1000, now - DAY_SECONDS)
            state.write(self.group_id, **{since_field: since, answers_field: now})
            return now, since, now
        return now, int(saved[since_field]), int(saved[answers_field])

    @property
    def _fields(self) -> tuple[str, str]:
        """Named after the link, so that linking anew does not fetch the time in between."""
        return f"caught_up_to:{self.community.pk}", f"answers_since:{self.community.pk}"

    async def _peers(self, since: int) -> set[int]:
        peers: set[int] = set()
        newest = since
        for offset in count(0, PAGE_SIZE):
            page = await self.vk.conversations(offset)
            latest = [each.last_message for each in page if each.last_message]
            peers.update(each.peer_id for each in latest if each.date >= since)
            if not offset:
                newest = max((each.date for each in latest), default=since)
            if len(page) < PAGE_SIZE or (latest and latest[-1].date < since):
                break
        # A conversation that moved to the top meanwhile was on none of the pages.
        return peers | await self._peers(newest) if offset and newest > since else peers

    async def _history(self, peer_id: int, since: int) -> list[Message]:
        found: list[Message] = []
        try:
            while page := await self.vk.history(peer_id, offset=len(found)):
                found += page
                if len(page) < PAGE_SIZE or page[-1].date < since:
                    break
        except VkError as error:
            if error.handling not in FINAL:
                raise
            await self.note(error)
        return found

    def _missed(self, history: list[Message], since: int, answers_since: int) -> list[Missed]:
        recent = [each for each in history if max(each.date, each.update_time) >= since]
        missed = []
        for message in recent:
            peer_id = 0 if message.id else message.peer_id
            is_posted = posted.has(self.group_id, peer_id, message.number)
            if not is_posted and message.date >= (answers_since if message.out else 0):
                missed.append(Missed(OUTGOING if message.out else INCOMING, message))
            if message.update_time >= since and (is_posted or message.out):
                missed.append(Missed(EDITED, message))
        return missed

    def _announce(self, missed: list[Missed], position: int) -> None:
        events = [Event.about(self.group_id, *each) for each in missed]
        state.count(self.group_id, caught_up_ids=sum(map(arrivals.accept, events)))
        state.write(self.group_id, **{self._fields[0]: position})
