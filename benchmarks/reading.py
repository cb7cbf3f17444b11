"""Opening a long chat, the size of a first visit, and search."""

import os
import shutil
import statistics
from collections.abc import Iterator
from functools import partial

from django.test import Client
from playwright.sync_api import Browser, sync_playwright

from benchmarks import stage
from benchmarks.harness import Bench, Row, against_best, seconds_of
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.models import User
from chat.search.actions import search
from chat.storage import keys
from chat.unread.actions import mark_read

RUSSIAN = (
    "Прилив начинается в шесть, так что встретимся у старого причала "
    "и посмотрим, вернулись ли все лодки"
)
SEARCHES = {"Latin": (stage.TEXT, "Lighthouse"), "Cyrillic": (RUSSIAN, "Маяком")}
REPEATS = 15


def run(bench: Bench) -> Iterator[Row]:
    reader = stage.people(1)[0]
    for script, (text, word) in SEARCHES.items():
        yield _search(bench, reader, script, text, word)
    yield from _opening(bench, reader)


def _chat(reader: User, count: int, text: str, oldest: str = "") -> int:
    chat_id = stage.channel([reader])
    first, rest = (
        Record(Kind.TEXT, 1, reader.pk, Body(text=one)) for one in (oldest or text, text)
    )
    load(chat_id, [first] + [rest] * (count - 1))
    mark_read(Actor.of(reader), chat_id, count)
    return chat_id


def _search(bench: Bench, reader: User, script: str, text: str, word: str) -> Row:
    count = bench.size(100_000, 100_000)
    chat_id, redis = _chat(reader, count, text, oldest=word.lower()), bench.install.redis()

    def find() -> None:
        hits, cursor = [], ""
        while cursor is not None:
            results = search(Actor.of(reader), word, chat_id=chat_id, cursor=cursor)
            hits, cursor = hits + results["messages"], results["cursor"]
        assert [hit["seq"] for hit in hits] == [1]

    def fetch() -> None:
        for start in range(0, count, 2000):
            redis.lrange(keys.chat(chat_id).history, start, start + 1999)

    def median_ms(work: object) -> float:
        return 1000 * statistics.median(seconds_of(work) for _ in range(REPEATS))

    figures = bench.in_turn(
        {"ours": partial(median_ms, find), "LRANGE alone": partial(median_ms, fetch)}
    )
    return against_best(
        f"search, {script}", figures, "ms", f"{count:,} messages", lower_is_better=True
    )


def _opening(bench: Bench, reader: User) -> Iterator[Row]:
    count = bench.size(1_000_000, 100_000)
    chats = {
        "ours": _chat(reader, count, stage.TEXT),
        "100 messages": _chat(reader, 100, stage.TEXT),
    }
    url = f"http://127.0.0.1:{stage.tidechat(bench).port}"
    with sync_playwright() as playwright:
        chrome = (
            os.environ.get("TIDECHAT_CHROME")
            or shutil.which("chromium")
            or shutil.which("google-chrome")
        )
        window = _Window(playwright.chromium.launch(executable_path=chrome), url, reader)
        window.open(chats["ours"])
        yield Row(
            "first visit", window.transferred() / 1000, "kB", note="a chat page, headers included"
        )
        times = [
            {name: window.open(one) for name, one in chats.items()}
            for _ in range(REPEATS * bench.rounds)
        ]
    figures = {name: statistics.median(one[name] for one in times) for name in chats}
    yield against_best("open a chat", figures, "ms", f"{count:,} messages", lower_is_better=True)


class _Window:
    def __init__(self, browser: Browser, url: str, user: User) -> None:
        client = Client()
        client.force_login(user)
        context = browser.new_context(base_url=url)
        context.add_cookies(
            [{"name": k, "value": v.value, "url": url} for k, v in client.cookies.items()]
        )
        self.page = context.new_page()

    def open(self, chat_id: int) -> float:
        """Milliseconds from the start of the navigation to the first frame with messages."""
        self.page.goto(f"/chats/{chat_id}", wait_until="commit")
        shown = "() => document.querySelector('#timeline .message') && performance.now()"
        moment = self.page.wait_for_function(shown).json_value()
        self.page.wait_for_selector("html[data-live=online]")
        return moment

    def transferred(self) -> int:
        self.page.wait_for_load_state("networkidle")
        return self.page.evaluate(
            "performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)"
        )
