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
from benchmarks.harness import Bench, Row, against_best, memory_row
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.span import span
from chat.models import User
from tests.fixtures.waiting import free_port

CONNECTIONS = 16
CHATS, MEMBERS = 20, 10
# gunicorn's docs advise two to four threads for each core.
PEERS = {f"Django view + MySQL, {threads} threads": threads for threads in (4, 8)}
PEER_ENV = {"DJANGO_SETTINGS_MODULE": "benchmarks.peers.plain_django.settings"}

Caller = tuple[int, dict[str, str]]


def run(bench: Bench) -> Iterator[Row]:
    teams = [stage.people(MEMBERS) for _ in range(bench.size(CHATS, CHATS))]
    chats = {stage.channel(team): team for team in teams}
    callers = [
        (chat_id, stage.bearer(team[i])) for i in range(MEMBERS) for chat_id, team in chats.items()
    ]
    servers = {"ours": stage.tidechat(bench)}
    if not bench.alone:
        _create_peer_tables(bench, callers)
        servers |= {name: _start_peer(bench, threads) for name, threads in PEERS.items()}
    count, connections = bench.size(4000, 2000), bench.size(CONNECTIONS, CONNECTIONS)
    warm_up = len(chats) * 50

    for name, make, check in ("send", _send, _is_message), ("page", _page, _is_page):
        rate = partial(_load, callers, connections, make, check)
        for server in servers.values():
            rate(server, warm_up)
        if not bench.alone:
            # With the statistics of an empty table, MySQL sorts a whole chat for each page.
            _sql("ANALYZE TABLE plain_django_message, plain_django_person, plain_django_member")
        before = _sql_statements()
        rate(servers["ours"], warm_up)
        queries = _sql_statements() - before
        figures = bench.in_turn({who: partial(rate, one, count) for who, one in servers.items()})
        size = f"{count:,} requests on {connections} connections, in {len(chats)} chats"
        yield against_best(name, figures, "requests/s", f"{size}; {queries} SQL queries of ours")
    yield memory_row("web", servers["ours"].memory(), size)

    sent = warm_up + count * bench.rounds
    assert sum(span(chat_id).last_seq for chat_id in chats) == sent + warm_up
    if not bench.alone:
        assert _sql("SELECT COUNT(*) FROM plain_django_message") == [(sent * len(PEERS),)]
        # The row above rereads each chat's newest page, whose messages the server has cached.
        older = partial(_load, callers, connections, _older_pages(chats), _is_page, servers["ours"])
        figures["ours"] = bench.in_turn({"ours": partial(older, count)})["ours"]
        yield against_best("page_uncached", figures, "requests/s", size)


def _load(
    callers: list[Caller],
    connections: int,
    make: Callable[[Caller], bytes],
    check: Callable[[bytes], bool],
    server: stage.Server,
    count: int,
) -> float:
    requests = map(make, islice(cycle(callers), count))
    return uvloop.run(wire.requests_per_second(server.port, requests, connections, check))


def _send(caller: Caller) -> bytes:
    client_id = uuid.uuid4().hex
    body = json.dumps({"text": stage.TEXT[:-8] + client_id[:8], "client_id": client_id})
    return wire.request("POST", f"/api/v1/chats/{caller[0]}/messages", caller[1], body.encode())


def _page(caller: Caller) -> bytes:
    return wire.request("GET", f"/api/v1/chats/{caller[0]}/messages", caller[1])


def _older_pages(chats: dict[int, list[User]]) -> Callable[[Caller], bytes]:
    """Scrolling through twice the messages that the server's cache holds, so that none is in it."""
    pages, cursors = 32_000 // (50 * len(chats)) + 1, {}
    for chat_id, team in chats.items():
        end = span(chat_id)
        texts = (Body(text=stage.TEXT[:-8] + uuid.uuid4().hex[:8]) for _ in range(pages * 50))
        load(
            chat_id,
            [
                Record(Kind.TEXT, end.last_time + number, team[number % MEMBERS].pk, body)
                for number, body in enumerate(texts)
            ],
        )
        cursors[chat_id] = cycle(range(end.last_seq, end.last_seq + pages * 50, 50))

    def request(caller: Caller) -> bytes:
        path = f"/api/v1/chats/{caller[0]}/messages?after={next(cursors[caller[0]])}"
        return wire.request("GET", path, caller[1])

    return request


def _is_message(body: bytes) -> bool:
    return b'"seq"' in body


def _is_page(body: bytes) -> bool:
    return body.count(b'"seq"') == 50


def _create_peer_tables(bench: Bench, callers: Iterable[Caller]) -> None:
    migrate = [sys.executable, "-m", "django", "migrate", "--run-syncdb"]
    assert bench.install.popen(migrate, PEER_ENV).wait() == 0
    for number, (chat_id, headers) in enumerate(callers, 1):
        person = number, f"user{number}", headers["Authorization"]
        _sql("INSERT INTO plain_django_person (id, username, token) VALUES (%s, %s, %s)", *person)
        _sql(
            "INSERT INTO plain_django_member (chat_id, person_id) VALUES (%s, %s)", chat_id, number
        )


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


def _sql_statements() -> int:
    counters = _sql(
        "SHOW GLOBAL STATUS WHERE Variable_name IN ('Com_select', 'Com_insert', 'Com_update')"
    )
    return sum(int(value) for _name, value in counters)


def _sql(statement: str, *values: object) -> list[tuple]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())
