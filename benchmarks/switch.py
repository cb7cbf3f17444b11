"""From a click on a chat to its painted messages, and what a page that stays alive holds on to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks import stage, talk
from benchmarks.harness import Bench, Row, against_best
from benchmarks.window import Window, chromium, login_cookies
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.models import User
from chat.storage.clock import now_ms
from chat.unread.actions import mark_read

VISITED, HISTORY, TEAM = 8, 300, 6
CHATS = 20


def run(bench: Bench) -> Iterator[Row]:
    team = stage.people(TEAM)
    usual, crowded = team[:2]
    many, replies = bench.size(500, 500), bench.size(10_000, 10_000)
    plain = [_chat(team, seed, replies=0) for seed in range(VISITED + 1)]
    threaded = [_chat(team, seed, replies=replies) for seed in range(VISITED // 2)]
    for user, total in (usual, CHATS), (crowded, many):
        for _chat_number in range(total - len(plain) - len(threaded)):
            stage.channel([user])
    logins = [login_cookies(user) for user in (usual, crowded)]
    port = stage.tidechat(bench).port

    with chromium() as browser:
        window, crowded_window = (Window(browser, port, cookies) for cookies in logins)
        start, *visited = plain
        window.load(start)
        note = "a chat's address with an empty cache, headers included"
        yield Row("first visit", window.transferred() / 1000, "kB", lower_is_better=True, note=note)

        variants = {"usual": (window, visited)}
        if not bench.alone:
            variants[f"{many:,} chats"] = crowded_window, visited
            variants[f"{replies:,} replies in threads"] = window, threaded
        yield from _switches(bench, variants, start)
        if not bench.alone:
            yield from _growth(bench, window, plain + threaded)


def _chat(team: Sequence[User], seed: int, *, replies: int) -> int:
    """Everybody has read it. `replies` more messages follow, all of them only in threads."""
    chat_id, chance, total = stage.channel(team), Random(seed), HISTORY + replies
    start = now_ms() - total * 60_000

    def record(seq: int) -> Record:
        thread = chance.randrange(1, HISTORY, 5) if seq > HISTORY else None
        body = Body(text=talk.say(chance, team).text, thread=thread)
        return Record(Kind.TEXT, start + seq * 60_000, chance.choice(team).pk, body)

    load(chat_id, [record(seq) for seq in range(1, total + 1)])
    for user in team:
        mark_read(Actor.of(user), chat_id, total)
    return chat_id


def _switches(
    bench: Bench, variants: dict[str, tuple[Window, list[int]]], start: int
) -> Iterator[Row]:
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _round in range(bench.rounds):
        if not bench.alone:
            window, chats = variants["usual"]
            times["usual", "load"] += map(window.load, chats)
        for variant, (window, chats) in variants.items():
            window.load(start)
            times[variant, "first"] += map(window.switch, chats)
            times[variant, "again"] += map(window.switch, chats * 2)

    ms = {key: median(taken) for key, taken in times.items()}
    full_load = {} if bench.alone else {"a full load": ms["usual", "load"]}
    for name, visit, note in (
        ("switch", "again", "to a chat visited before"),
        ("switch, first visit", "first", "to a chat not yet opened in this tab"),
    ):
        figures = {"ours": ms["usual", visit], **full_load}
        yield against_best(name, figures, "ms", note, lower_is_better=True)
        for variant in list(variants)[1:]:
            figures = {"ours": ms[variant, visit], f"{CHATS} chats, no threads": ms["usual", visit]}
            yield against_best(f"{name}, {variant}", figures, "ms", note, lower_is_better=True)


def _growth(bench: Bench, window: Window, chats: list[int]) -> Iterator[Row]:
    few, many = 50, max(100, bench.size(1000, 100))
    held = []
    for count in few, many - few:
        for chat_id in islice(cycle(chats[1:]), count - 1):
            window.switch(chat_id, looking_ms=0)
        window.switch(chats[0])
        held.append(window.held())
    (heap_before, nodes_before), (heap, nodes) = held
    for name, after, before, unit in (
        ("heap", heap / 1e6, heap_before / 1e6, "MB"),
        ("DOM", nodes, nodes_before, "nodes"),
    ):
        figures = {"ours": after, f"after {few}": before}
        note = f"after {many:,} switches"
        yield against_best(f"switch: {name}", figures, unit, note, lower_is_better=True)
