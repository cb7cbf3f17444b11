"""Row `search`: queries through HTTP, beside our own scan and MySQL's FULLTEXT index."""

import asyncio
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

import httpx
import wordfreq
from django.db import connection

from benchmarks import stage
from benchmarks.bystanders import PER_SECOND, Bystanders
from benchmarks.harness import Bench, Row, percentile, seconds_of
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.models import User
from chat.storage.clock import now_ms
from chat.storage.mysql.long_statements import long_statements
from retention import aof
from search.index import shards

CHATS, PEOPLE, VOCABULARY = 200, 50, 50_000
FIVE_YEARS_MS = 5 * 365 * 86_400_000
OF_EACH_KIND = 10
PEER = "MySQL FULLTEXT"


class Query(NamedTuple):
    kind: str
    word: str
    author: User | None = None


class Language:
    """Words as often as they occur in real text, by the wordfreq package."""

    def __init__(self, code: str) -> None:
        frequencies = wordfreq.get_frequency_dict(code)
        self.words = [word for word in frequencies if word.isalpha()][:VOCABULARY]
        self.weights = list(accumulate(frequencies[word] for word in self.words))

    def sentence(self, chance: Random) -> str:
        return " ".join(
            chance.choices(self.words, cum_weights=self.weights, k=chance.randint(3, 25))
        )

    def sample(self, chance: Random, low: int, high: int, letters: int) -> list[str]:
        long_enough = [word for word in self.words[low:high] if len(word) >= letters]
        return chance.sample(long_enough, OF_EACH_KIND // 2)


def run(bench: Bench) -> Iterator[Row]:
    with long_statements():
        yield from _measure(bench)


def _measure(bench: Bench) -> Iterator[Row]:
    count, chance = bench.size(5_000_000, 200_000), Random(1)
    languages, team = [Language("en"), Language("ru")], stage.people(PEOPLE)
    chat_ids = [stage.channel(team) for _ in range(CHATS)]
    _fill(chance, languages, team, chat_ids, count, with_peer=not bench.alone)
    queries = [query for language in languages for query in _queries(chance, language, team)]
    size = f"{count:,} messages in {CHATS} chats"

    # Without `serve` there is no indexer, so this server scans until the command has run.
    url = bench.install.web().url
    client = httpx.Client(base_url=url, headers=stage.bearer(team[0]), timeout=600)
    unusual = [query for query in queries if query.kind in {"rare", "absent"}]
    to_scan = [] if bench.alone else unusual[:: OF_EACH_KIND // 2]
    scanned = {query: _ask(client, query) for query in to_scan}

    yield from _indexing(bench, int(url.rpartition(":")[2]), count, size)

    for query, (_ms, found) in scanned.items():
        assert _ask(client, query)[1] == found, "The index and the scan disagree."
    ours, peer = defaultdict(list), defaultdict(list)
    for _ in range(bench.rounds):
        for query in queries:
            ours[query.kind].append(_ask(client, query)[0])
            if not bench.alone:
                peer[query.kind].append(_ask_mysql(query, chat_ids))

    indexed = statistics.median(ours["rare"] + ours["absent"])
    scan = statistics.median(ms for ms, _found in scanned.values()) if scanned else None
    yield Row("search: rare and absent", indexed, "ms", scan, "our own scan", True, size)
    medians = [
        f"{kind} {statistics.median(ms):.1f}"
        + (f" against {statistics.median(peer[kind]):.1f}" if peer else "")
        for kind, ms in ours.items()
    ]
    note = f"{size}; medians: {', '.join(medians)}"
    yield Row("search", _p95(ours), "ms p95", _p95(peer) if peer else None, PEER, True, note)
    _sql("DROP TABLE IF EXISTS searched")


def _indexing(bench: Bench, port: int, count: int, size: str) -> Iterator[Row]:
    runs = []

    def index() -> None:
        runs.append(stage.command(bench, "index_search"))

    waits = [ms for _kind, ms in Bystanders(port).waits_beside(lambda: asyncio.to_thread(index))]
    ((_process, seconds, memory),) = runs
    on_disk = sum(path.stat().st_size for path in shards.home().rglob("*"))
    note = (
        f"{size}, start-up included; meanwhile {PER_SECOND} sends and reads a second took "
        f"{statistics.median(waits):.1f} ms, p99 {percentile(waits, 0.99):.0f}"
    )
    yield Row("search: indexing", count / seconds, "messages/s", note=note)
    yield Row("search: indexing memory", memory / 1e6, "MB", lower_is_better=True, note=size)
    yield Row("search: disk", on_disk / count, "bytes/message", lower_is_better=True, note=size)


def _fill(
    chance: Random,
    languages: list[Language],
    team: list[User],
    chat_ids: list[int],
    count: int,
    *,
    with_peer: bool,
) -> None:
    """The peer's ids are in the order of time, which spares it a sort by another column."""
    each, start = count // CHATS, now_ms() - FIVE_YEARS_MS
    _sql("SET GLOBAL innodb_buffer_pool_size = 4 * 1024 * 1024 * 1024")
    _sql(
        "CREATE TABLE searched (FTS_DOC_ID BIGINT UNSIGNED PRIMARY KEY, chat_id INT, author_id INT,"
        " text TEXT) CHARACTER SET utf8mb4"
    )
    for place, chat_id in enumerate(chat_ids):
        language, ids = languages[place % 2], range(place + 1, each * CHATS + 1, CHATS)
        rows = [(id_, chat_id, chance.choice(team).pk, language.sentence(chance)) for id_ in ids]
        load(
            chat_id,
            [
                Record(Kind.TEXT, start + id_ * FIVE_YEARS_MS // count, by, Body(text=text))
                for id_, _chat, by, text in rows
            ],
        )
        if with_peer:
            with connection.cursor() as cursor:
                cursor.executemany("INSERT INTO searched VALUES (%s, %s, %s, %s)", rows)
    if with_peer:
        _sql("CREATE UNIQUE INDEX FTS_DOC_ID_INDEX ON searched (FTS_DOC_ID)")
        _sql("CREATE FULLTEXT INDEX words ON searched (text)")
        _sql("ANALYZE TABLE searched")
    aof.rewrite()


def _queries(chance: Random, language: Language, team: list[User]) -> Iterator[Query]:
    yield from (Query("rare", word) for word in language.sample(chance, 40_000, VOCABULARY, 8))
    # Halves of real words, so that its trigrams are ordinary ones.
    halves = (language.sample(chance, 1000, 10_000, 8) for _ in range(2))
    yield from (Query("absent", a[:5] + b[-5:]) for a, b in zip(*halves, strict=True))
    yield from (Query("common", word) for word in language.sample(chance, 50, 500, 5))
    for word in language.sample(chance, 500, 5000, 5):
        yield Query("filtered", word, chance.choice(team))


def _ask(client: httpx.Client, query: Query) -> tuple[float, list[tuple[int, int]]]:
    """Until it has a page of hits, or there are no more."""
    typed = f"{query.word} from:{query.author.username}" if query.author else query.word
    found, cursor, started = [], "", time.perf_counter()
    while cursor is not None and len(found) < 50:
        reply = client.get(f"/api/v1/search?{urlencode({'q': typed, 'cursor': cursor})}")
        page = json.loads(reply.raise_for_status().content)
        found += [(message["chat_id"], message["seq"]) for message in page["messages"]]
        cursor = page["cursor"]
    return (time.perf_counter() - started) * 1000, found[:50]


def _ask_mysql(query: Query, chat_ids: list[int]) -> float:
    """The bare statement, for the exact word: no HTTP, no access check, no other forms."""
    author = f"AND author_id = {query.author.pk}" if query.author else ""
    statement = (
        f"SELECT * FROM searched WHERE MATCH (text) AGAINST ('+{query.word}' IN BOOLEAN MODE) "
        f"AND chat_id IN {tuple(chat_ids)} {author} ORDER BY FTS_DOC_ID DESC LIMIT 50"
    )
    return seconds_of(lambda: _sql(statement)) * 1000


def _p95(by_kind: dict[str, list[float]]) -> float:
    return percentile([ms for each in by_kind.values() for ms in each], 0.95)


def _sql(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        cursor.fetchall()
