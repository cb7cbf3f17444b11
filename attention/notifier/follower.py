"""Follows the change feed, and notes which messages are new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import F

from attention.notifier.agenda import Agenda, Task, key
from attention.rule import DAY_MS
from chat.history.feed import Change
from chat.history.span import Span, spans
from chat.models import Chat
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full

# A task is named for a chat and a run of its seqs, and is due since it was found.
NEWS = Agenda("news")
POSITIONS = key("positions")
LONGEST_RUN = 200
# The first notifier starts after the web server, which has taken messages meanwhile.
FIRST_START_MS = 2 * 60_000


def run_of(task: Task) -> tuple[int, range]:
    chat_id, start, stop = map(int, task.name.split(b":"))
    return chat_id, range(start, stop)


class NewsFollower:
    """For one step."""

    def __init__(self) -> None:
        self._positions: dict[bytes, bytes] = redis().execute_command("HGETALL", POSITIONS)

    def position(self, shard: int) -> str:
        return self._positions.get(b"%d" % shard, b"").decode()

    def save(self, shard: int, position: str) -> None:
        write_when_full("HSET", POSITIONS, shard, position)

    def apply(self, shard: int, changes: Sequence[Change]) -> None:
        runs: dict[int, list[range]] = defaultdict(list)
        for change in (change for change in changes if change.kind == "sent"):
            own = runs[change.chat_id]
            follows_on = own and own[-1].stop == change.seqs.start
            own.append(range((own.pop() if follows_on else change.seqs).start, change.seqs.stop))
        now = now_ms()
        NEWS.put(task for id_, own in runs.items() for run in own for task in _tasks(id_, run, now))

    def catch_up(self, shard: int) -> None:
        """New messages can be found again in the lists, since a position begins with its time."""
        now, position = now_ms(), self.position(shard)
        since = int(position.partition("-")[0]) if position else now - FIRST_START_MS
        chats = Chat.objects.alias(shard=F("pk") % keys.SHARDS).filter(shard=shard)
        found = spans(dict.fromkeys(chats.values_list("pk", flat=True), max(since, now - DAY_MS)))
        NEWS.put(
            task
            for chat_id, span in found.items()
            if isinstance(span, Span)
            for task in _tasks(chat_id, range(span.first_since, span.last_seq + 1), now)
        )


def _tasks(chat_id: int, seqs: range, now: int) -> Iterator[Task]:
    for start in seqs[::LONGEST_RUN]:
        yield Task(b"%d:%d:%d" % (chat_id, start, min(start + LONGEST_RUN, seqs.stop)), now)
