"""Row `memory`: all that Redis grows by, for each message of 100 bytes sent with a client id."""

import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks import stage
from benchmarks.harness import Bench, Row
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages import actions
from chat.unread.actions import mark_read

# The site's default count, which is what a chat holds once it has been in use for a while.
PER_CHAT = 1000


def run(bench: Bench) -> Iterator[Row]:
    yield _measure(bench, "memory", is_read=True)
    if not bench.alone:
        yield _measure(bench, "memory, never read", is_read=False)


def _measure(bench: Bench, name: str, *, is_read: bool) -> Row:
    """Until its author has read what came before it, a message is also noted as their own."""
    pair = stage.people(2)
    redis = bench.install.redis()

    def fill(chat_id: int) -> None:
        for number in range(PER_CHAT):
            author = Actor.of(pair[number % 2])
            if is_read and number:
                mark_read(author, chat_id, number)
            actions.send(author, chat_id, stage.TEXT, client_id=uuid.uuid4().hex)
        assert span(chat_id).last_seq == PER_CHAT

    def size(key: bytes) -> int:
        return redis.memory_usage(key, samples=0)

    def data_bytes() -> int:
        return sum(size(key) for key in redis.scan_iter(count=1000) if not key.endswith(b":feed"))

    before = data_bytes()
    chat_ids = [stage.channel(pair) for _ in range(bench.size(50, 10))]
    with ThreadPoolExecutor(8) as senders:
        list(senders.map(fill, chat_ids))
    messages = len(chat_ids) * PER_CHAT
    fresh = (data_bytes() - before) / messages
    redis.delete(*redis.keys("*:sent:*"))
    settled = (data_bytes() - before) / messages

    note = f"{messages:,} messages in {len(chat_ids)} chats; {settled:.1f} without client ids"
    note += f"; the change feed, which is capped, {sum(map(size, redis.keys('*:feed'))):,} in all"
    return Row(name, fresh, "bytes/message", len(stage.TEXT), "the text itself", True, note)
