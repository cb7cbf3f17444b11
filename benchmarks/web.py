"""Rows `send` and `page`: authenticated HTTP requests to one worker process."""

import json
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, islice

import uvloop
from django.db import connection

from benchmarks import stage, wire
from benchmarks.harness import Bench, Row, against_best
from chat.history.span import span
from tests.fixtures.waiting import free_port

CONNECTIONS = 16
CHATS, MEMBERS = 20, 10
PEER = "Django view + MySQL on gunicorn"
PEER_ENV = {"DJANGO_SETTINGS_MODULE": "benchmarks.peers.plain_django.settings"}

Caller = tuple[int, dict[str, str]]


def run(bench: Bench) -> Iterator[Row]:
    teams = [stage.people(MEMBERS) for _ in range(CHATS)]
    chats = {stage.channel(team): team for team in teams}
    callers = [
        (chat_id, stage.bearer(team[i])) for i in range(MEMBERS) for chat_id, team in chats.items()
    ]
    ours, peer = stage.tidechat(bench), _start_peer(bench, callers)
    count, warm_up = bench.size(4000, 2000), CHATS * 50

    for name, make, check in ("send", _send, _is_message), ("page", _page, _is_page):
        load = partial(_load, callers, make, check)
        for server in ours, peer:
            load(server, warm_up)
        # With the statistics of an empty table, MySQL sorts a whole chat for each page.
        _sql("ANALYZE TABLE plain_django_message, plain_django_person, plain_django_member")
        before = _sql_statements()
        load(ours, warm_up)
        queries = _sql_statements() - before
        figures = bench.in_turn(
            {"ours": partial(load, ours, count), PEER: partial(load, peer, count)}
        )
        note = f"{count:,} requests on {CONNECTIONS} connections; {queries} SQL queries of ours"
        yield against_best(name, figures, "requests/s", note)

    sent = warm_up + count * bench.rounds
    assert sum(span(chat_id).last_seq for chat_id in chats) == sent + warm_up
    assert _sql("SELECT COUNT(*) FROM plain_django_message") == [(sent,)]


def _load(
    callers: list[Caller],
    make: Callable[[Caller], bytes],
    check: Callable[[bytes], bool],
    server: stage.Server,
    count: int,
) -> float:
    requests = map(make, islice(cycle(callers), count))
    return uvloop.run(wire.requests_per_second(server.port, requests, CONNECTIONS, check))


def _send(caller: Caller) -> bytes:
    client_id = uuid.uuid4().hex
    body = json.dumps({"text": stage.TEXT[:-8] + client_id[:8], "client_id": client_id})
    return wire.request("POST", f"/api/v1/chats/{caller[0]}/messages", caller[1], body.encode())


def _page(caller: Caller) -> bytes:
    return wire.request("GET", f"/api/v1/chats/{caller[0]}/messages", caller[1])


def _is_message(body: bytes) -> bool:
    return b'"seq"' in body


def _is_page(body: bytes) -> bool:
    return body.count(b'"seq"') == 50


def _start_peer(bench: Bench, callers: Iterable[Caller]) -> stage.Server:
    migrate = [sys.executable, "-m", "django", "migrate", "--run-syncdb"]
    assert bench.install.popen(migrate, PEER_ENV).wait() == 0
    for number, (chat_id, headers) in enumerate(callers, 1):
        person = number, f"user{number}", headers["Authorization"]
        _sql("INSERT INTO plain_django_person (id, username, token) VALUES (%s, %s, %s)", *person)
        _sql(
            "INSERT INTO plain_django_member (chat_id, person_id) VALUES (%s, %s)", chat_id, number
        )
    port = free_port()
    options = ["--bind", f"127.0.0.1:{port}", "--threads", 4, "--keep-alive", 75]
    gunicorn = [
        sys.executable,
        "-m",
        "gunicorn",
        *options,
        "django.core.wsgi:get_wsgi_application()",
    ]
    return stage.Server(bench.install.popen(gunicorn, PEER_ENV), port)


def _sql_statements() -> int:
    counters = _sql(
        "SHOW GLOBAL STATUS WHERE Variable_name IN ('Com_select', 'Com_insert', 'Com_update')"
    )
    return sum(int(value) for _name, value in counters)


def _sql(statement: str, *values: object) -> list[tuple]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())
