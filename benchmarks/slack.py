"""Row `slack_post`: chat.postMessage against our own send, to the same worker process."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from random import Random

import uvloop

from benchmarks import stage, talk, wire
from benchmarks.harness import ROUND_SECONDS, Bench, Row, against_best
from benchmarks.web import CHATS, CONNECTIONS, MEMBERS
from chat.history.span import span
from integrations.slack import ids

OWN = "our own send"


def run(bench: Bench) -> Iterator[Row]:
    teams = {stage.channel(team): team for team in (stage.people(MEMBERS) for _ in range(CHATS))}
    callers = [(id_, stage.bearer(team[i])) for i in range(MEMBERS) for id_, team in teams.items()]
    server, chance, sent = stage.tidechat(bench), Random(1), 0
    connections = bench.size(CONNECTIONS, CONNECTIONS)

    def sends() -> Iterator[bytes]:
        for chat_id, headers in cycle(callers):
            body = json.dumps({"text": talk.say(chance, teams[chat_id]).text}).encode()
            yield wire.request("POST", f"/api/v1/chats/{chat_id}/messages", headers, body)

    def posts() -> Iterator[bytes]:
        for chat_id, headers in cycle(callers):
            text, _is_reply, mentioned = talk.say(chance, teams[chat_id])
            if mentioned:
                text = text.replace(f"@{mentioned.username}", f"<@{ids.own_id('U', mentioned.pk)}>")
            body = {"channel": ids.own_id("C", chat_id), "text": text.replace("**", "*")}
            yield wire.request(
                "POST", "/slack/api/chat.postMessage", headers, json.dumps(body).encode()
            )

    def rate(requests: Iterator[bytes], sign: bytes, seconds: float = ROUND_SECONDS) -> float:
        nonlocal sent
        work = wire.requests_per_second(
            server.port, requests, connections, lambda body: sign in body, seconds
        )
        per_second, count = uvloop.run(work)
        sent += count
        return per_second

    rounds = {"ours": partial(rate, posts(), b'"ok":true'), OWN: partial(rate, sends(), b'"seq"')}
    for warm_up in bench.taking_part(rounds).values():
        warm_up(seconds=1)
    note = f"{connections} connections, {CHATS} chats; texts as in `send`, with no replies"
    yield against_best("slack_post", bench.in_turn(rounds), "requests/s", note)
    assert sum(span(chat_id).last_seq for chat_id in teams) == sent
