"""Rows `send` and `page`: authenticated HTTP requests to one worker process."""

import json
import sys
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from random import Random

import uvloop
from django.db import connection
from markdown_it import MarkdownIt

from benchmarks import stage, talk, wire
from benchmarks.harness import ROUND_SECONDS, Bench, Row, against_best, memory_row
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.span import span
from chat.models import User
from chat.storage.clock import now_ms
from tests.fixtures.waiting import free_port

CONNECTIONS = 16
CHATS, MEMBERS = 20, 10
# In each chat. Together far more than the server's cache holds, so scrolling back finds none there.
HISTORY = 5000
# gunicorn's docs advise two to four threads for each core.
PEERS = {f"Django view + MySQL, {threads} threads": threads for threads in (4, 8)}
PEER_ENV = {"DJANGO_SETTINGS_MODULE": "benchmarks.peers.plain_django.settings"}


class Site:
    """The same people and history on both sides. The peer numbers all chats' messages as one."""

    def __init__(self, bench: Bench) -> None:
        teams = [stage.people(MEMBERS) for _ in range(bench.size(CHATS, CHATS))]
        self.teams = {stage.channel(team): team for team in teams}
        self.peer_offsets = {chat_id: place * HISTORY for place, chat_id in enumerate(self.teams)}
        self.callers = [
            (chat_id, team[i], stage.bearer(team[i]))
            for i in range(MEMBERS)
            for chat_id, team in self.teams.items()
        ]
        self.chance = Random(1)
        histories = {chat_id: self._history(team) for chat_id, team in self.teams.items()}
        for chat_id, records in histories.items():
            load(chat_id, records)
        if not bench.alone:
            self._fill_peer_tables(bench, histories)

    def sends(self, who: str) -> Iterator[bytes]:
        for chat_id, _user, headers in cycle(self.callers):
            said = talk.say(self.chance, self.teams[chat_id])
            reply_to = self._id(who, chat_id, HISTORY) if said.is_reply else None
            body = {"text": said.text, "client_id": uuid.uuid4().hex, "reply_to": reply_to}
            path = f"/api/v1/chats/{chat_id}/messages"
            yield wire.request("POST", path, headers, json.dumps(body).encode())

    def pages(self, who: str) -> Iterator[bytes]:
        """In turn a chat's newest page, and an older one that nobody has read lately."""
        older = {chat_id: cycle(range(51, HISTORY, 50)) for chat_id in self.teams}
        for chat_id, _user, headers in cycle(self.callers):
            path = f"/api/v1/chats/{chat_id}/messages"
            yield wire.request("GET", path, headers)
            before = self._id(who, chat_id, next(older[chat_id]))
            yield wire.request("GET", f"{path}?before={before}", headers)

    def _id(self, who: str, chat_id: int, seq: int) -> int:
        return seq if who == "ours" else self.peer_offsets[chat_id] + seq

    def _history(self, team: list[User]) -> list[Record]:
        records, start = [], now_ms() - HISTORY * 60_000
        for seq in range(1, HISTORY + 1):
            said = talk.say(self.chance, team)
            body = Body(
                text=said.text,
                typed=True,
                reply_to=seq - 5 if said.is_reply and seq > 5 else None,
                mentions=[said.mentioned.pk] if said.mentioned else [],
            )
            records.append(Record(Kind.TEXT, start + seq * 60_000, team[seq % MEMBERS].pk, body))
        return records

    def _fill_peer_tables(self, bench: Bench, histories: dict[int, list[Record]]) -> None:
        migrate = [sys.executable, "-m", "django", "migrate", "--run-syncdb"]
        assert bench.install.popen(migrate, PEER_ENV).wait() == 0
        people = [(user.pk, user.username, h["Authorization"]) for _chat, user, h in self.callers]
        _insert("person", "id, username, token", people)
        _insert("member", "chat_id, person_id", [(id_, user.pk) for id_, user, _h in self.callers])
        render = MarkdownIt("gfm-like", {"html": False}).render
        for chat_id, records in histories.items():
            offset = self.peer_offsets[chat_id]
            rows = [
                (
                    *(id_, chat_id, one.author_id, str(id_), one.body.text, render(one.body.text)),
                    one.body.reply_to and offset + one.body.reply_to,
                    *(json.dumps(one.body.mentions), "2026-01-01"),
                )
                for id_, one in enumerate(records, offset + 1)
            ]
            columns = (
                "id, chat_id, author_id, client_id, text, html, reply_to_id, mentions, sent_at"
            )
            _insert("message", columns, rows)
        # With the statistics of an empty table, MySQL sorts a whole chat for each page.
        _sql("ANALYZE TABLE plain_django_message, plain_django_person, plain_django_member")


def run(bench: Bench) -> Iterator[Row]:
    _sql("SET GLOBAL innodb_buffer_pool_size = 512 * 1024 * 1024")  # Holds the peer's tables.
    site, servers = Site(bench), {"ours": stage.tidechat(bench)}
    servers["ours"].wait_until_idle()
    if not bench.alone:
        servers |= {name: _start_peer(bench, threads) for name, threads in PEERS.items()}
    connections, made = bench.size(CONNECTIONS, CONNECTIONS), Counter[tuple[str, str]]()
    size = f"{connections} connections, {len(site.teams)} chats; {talk.MIX}"

    def rate(
        row: str,
        who: str,
        requests: Iterator[bytes],
        check: Callable[[bytes], bool],
        seconds: float = ROUND_SECONDS,
    ) -> float:
        work = wire.requests_per_second(servers[who].port, requests, connections, check, seconds)
        per_second, count = uvloop.run(work)
        made[row, who] += count
        return per_second

    for row, requests, check in ("send", site.sends, _is_message), ("page", site.pages, _is_page):
        rounds = {who: partial(rate, row, who, requests(who), check) for who in servers}
        for warm_up in rounds.values():
            warm_up(seconds=1)
        yield against_best(row, bench.in_turn(rounds), "requests/s", size)
    yield memory_row("web", servers["ours"].memory(), size)

    stored = HISTORY * len(site.teams)
    assert sum(span(chat_id).last_seq for chat_id in site.teams) == stored + made["send", "ours"]
    if not bench.alone:
        sent = sum(made["send", who] for who in PEERS)
        assert _sql("SELECT COUNT(*) FROM plain_django_message") == [(stored + sent,)]


def _is_message(body: bytes) -> bool:
    return b'"seq"' in body


def _is_page(body: bytes) -> bool:
    return body.count(b'"html"') == 50


def _start_peer(bench: Bench, threads: int) -> stage.Server:
    port = free_port()
    options = ["--bind", f"127.0.0.1:{port}", "--threads", threads, "--keep-alive", 75]
    gunicorn = [
        sys.executable,
        "-m",
        "gunicorn",
        *options,
        "django.core.wsgi:get_wsgi_application()",
    ]
    return stage.Server(bench.install.popen(gunicorn, PEER_ENV), port)


def _insert(table: str, columns: str, rows: list[tuple]) -> None:
    places = ", ".join(["%s"] * len(rows[0]))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO plain_django_{table} ({columns}) VALUES ({places})", rows)


def _sql(statement: str) -> list[tuple]:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return list(cursor.fetchall())
