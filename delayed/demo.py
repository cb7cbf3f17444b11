"""Test data: delayed messages from new users into a new channel, never into a real one."""

import math
import random
import secrets
from collections.abc import Callable

from django.db import transaction
from faker import Faker

from chat.factories import ChatFactory, ChatMemberFactory, UserFactory
from chat.history.record import Body
from chat.models import Chat, User
from chat.storage.clock import now_ms
from delayed.limits import MAX_PER_PERSON
from delayed.store import writing
from delayed.store.entry import ScheduleEntry

FEWEST_AUTHORS = 5
BATCH = 500


@transaction.atomic
def create_channel(messages: int) -> tuple[Chat, list[User]]:
    """With enough authors that each stays within the limit for one person."""
    run = secrets.token_hex(3)
    chat = ChatFactory.create(title=f"delayed-test-{run}", topic="Made by create_test_delayed")
    authors = [
        UserFactory.create(username=f"delayed_{run}_{number}")
        for number in range(1, max(FEWEST_AUTHORS, math.ceil(messages / MAX_PER_PERSON)) + 1)
    ]
    for author in authors:
        ChatMemberFactory.create(chat=chat, user=author)
    return chat, authors


def schedule_messages(
    chat: Chat,
    authors: list[User],
    *,
    count: int,
    spread_seconds: float,
    seed: int | None,
    advance: Callable[[int], None],
) -> None:
    faker = Faker()
    faker.seed_instance(seed)
    sentences, choose = [faker.sentence() for _ in range(200)], random.Random(seed).choice
    start, step_ms = now_ms(), spread_seconds * 1000 / count
    for first in range(1, count + 1, BATCH):
        drafts = [
            ScheduleEntry(
                chat_id=chat.pk,
                author_id=authors[number % len(authors)].pk,
                due_ms=start + round(number * step_ms),
                body=Body(text=f"Test message {number} of {count}: {choose(sentences)}"),
            )
            for number in range(first, min(first + BATCH, count + 1))
        ]
        advance(len(writing.add(drafts)))
