"""The whole of `prune_history`, start-up included, beside batched DELETEs in MySQL.

Starting Python takes the same time whatever there is to prune, so a smaller site would show a
lower ratio. `--quick` therefore prunes the whole site too, and shortens only the peer's work,
whose rate does not depend on its size for as long as its table is in memory.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import NamedTuple

from django.db import connection

from benchmarks import stage
from benchmarks.harness import ROUND_SECONDS, Bench, Row, against_best, memory_row, seconds_of
from benchmarks.peers import mysql_history
from chat.history.record import Body, Kind, Record
from chat.history.span import spans
from chat.models import Chat, ChatMember, UserSettings
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from retention.refresh import refresh_all
from retention.rule import Keep

PER_CHAT, KEPT, MEMBERS = 500, 50, 3
HOUR_MS = 3_600_000
# With one message an hour, both keep the same ones.
RULES = Keep("count", KEPT), Keep("age", KEPT * 3600)
TEXT = "x" * 100


class Cost(NamedTuple):
    seconds: float
    memory: int
    queries: int
    # Of a Redis call.
    longest_ms: float


def run(bench: Bench) -> Iterable[Row]:
    rules = _create_chats(bench.size(10_000, 10_000))
    chat_ids, due = list(rules), len(rules) * (PER_CHAT - KEPT)
    costs: list[Cost] = []

    def ours() -> float:
        runs: list[Cost] = []
        while sum(run.seconds for run in runs) < ROUND_SECONDS * min(bench.scale, 1):
            _fill(chat_ids, _hourly(PER_CHAT, now_ms()))
            runs.append(_prune(bench, chat_ids, due))
        costs.extend(runs)
        return due * len(runs) / sum(run.seconds for run in runs)

    peer_rules = dict(islice(rules.items(), bench.size(10_000, 1500)))
    rates = bench.in_turn({"ours": ours, "MySQL DELETE": partial(_peer, peer_rules)})
    size = f"{len(rules) * PER_CHAT:,} messages in {len(rules):,} chats"
    note = f"{size}, half by count and half by age; {due:,} removed in {due / rates['ours']:.2f} s"
    if len(peer_rules) < len(rules) and not bench.alone:
        note += f"; the peer has {len(peer_rules):,} of the chats"
    yield against_best("prune", rates, "messages/s", note)
    worst = Cost(*map(max, zip(*costs, strict=True)))
    yield memory_row("prune", worst.memory, size)
    yield Row("prune: SQL queries", worst.queries, "queries", None, None, True, size, is_total=True)
    yield Row("prune: longest Redis call", worst.longest_ms, "ms", None, None, True, size)
    if bench.alone:
        return

    length, by_age = bench.size(1_000_000, 1_000_000), chat_ids[-1:]
    now = now_ms()
    _fill(by_age, [now - 99 * HOUR_MS] * length + _hourly(KEPT, now))
    longest_ms = _prune(bench, by_age, length, "--chat", *by_age).longest_ms
    note = f"one chat of {length:,} messages, cut by age"
    yield Row("prune: longest Redis call, large chat", longest_ms, "ms", None, None, True, note)


def _create_chats(how_many: int) -> dict[int, Keep]:
    """Each user is in a few chats, among people who chose the same rule. The last goes by age."""
    how_many += how_many % 2
    user_ids = sorted(user.pk for user in stage.people(max(how_many, 2 * MEMBERS)))
    Chat.objects.bulk_create(Chat(title=f"channel {n}") for n in range(how_many))
    chat_ids = list(Chat.objects.order_by("pk").values_list("pk", flat=True))
    UserSettings.objects.bulk_create(
        UserSettings(user_id=id_, history_type=RULES[n % 2].type, history_value=RULES[n % 2].value)
        for n, id_ in enumerate(user_ids)
    )
    ChatMember.objects.bulk_create(
        ChatMember(chat_id=chat_id, user_id=user_ids[(n + 2 * member) % len(user_ids)])
        for n, chat_id in enumerate(chat_ids)
        for member in range(MEMBERS)
    )
    refresh_all()
    return {chat_id: RULES[n % 2] for n, chat_id in enumerate(chat_ids)}


def _hourly(how_many: int, now: int) -> list[int]:
    return [now - hours * HOUR_MS - HOUR_MS // 2 for hours in reversed(range(how_many))]


def _fill(chat_ids: Sequence[int], times: Sequence[int]) -> None:
    model, *others = (keys.chat(chat_id).history for chat_id in chat_ids)
    redis().unlink(model)
    for start in range(0, len(times), 10_000):
        records = (Record(Kind.TEXT, at, 1, Body(text=TEXT)) for at in times[start:][:10_000])
        redis().rpush(model, *(record.encode() for record in records))
    for start in range(0, len(others), 1000):
        copying = redis().pipeline(transaction=False)
        for key in others[start:][:1000]:
            copying.copy(model, key, replace=True)
        copying.execute()


def _prune(bench: Bench, chat_ids: Sequence[int], due: int, *flags: object) -> Cost:
    with _slow_log():
        queries_before = _queries()
        process, seconds, memory = stage.command(bench, "prune_history", "--json", *flags)
        queries = _queries() - queries_before - 1
        longest = max((call["duration"] for call in redis().slowlog_get(-1)), default=200) / 1000

    found = spans(dict.fromkeys(chat_ids, 0)).values()
    left = {span.last_seq + 1 - span.first_stored for span in found}
    if process.json()["removed"] != due or left != {KEPT}:
        raise RuntimeError(f"The prune did not leave what the rule says. {process.err}")
    return Cost(seconds, memory, queries, longest)


@contextmanager
def _slow_log() -> Iterator[None]:
    """Only meanwhile: it would slow the benchmarks that follow."""
    usual = redis().config_get("slowlog-*")
    redis().config_set("slowlog-log-slower-than", 200, "slowlog-max-len", 100_000)
    redis().slowlog_reset()
    try:
        yield
    finally:
        for name, value in usual.items():
            redis().config_set(name, value)
        redis().slowlog_reset()


def _queries() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SHOW GLOBAL STATUS LIKE 'Questions'")
        return int(cursor.fetchone()[1])


def _peer(rules: dict[int, Keep]) -> float:
    now, removed, due = now_ms(), [], len(rules) * (PER_CHAT - KEPT)
    with mysql_history.table(list(rules), _hourly(PER_CHAT, now), TEXT):
        seconds = seconds_of(lambda: removed.append(mysql_history.prune(rules, now)))
    if removed != [due]:
        raise RuntimeError("The peer did not leave what the rule says.")
    return due / seconds
