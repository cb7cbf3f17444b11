"""Opening a long chat, and the size of a first visit."""

import os
import shutil
import statistics
from collections.abc import Iterator

from django.test import Client
from playwright.sync_api import Browser, sync_playwright

from benchmarks import stage
from benchmarks.harness import Bench, Row, against_best
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.models import User
from chat.unread.actions import mark_read

REPEATS = 15


def run(bench: Bench) -> Iterator[Row]:
    yield from _opening(bench, stage.people(1)[0])


def _chat(reader: User, count: int, text: str) -> int:
    chat_id = stage.channel([reader])
    load(chat_id, [Record(Kind.TEXT, 1, reader.pk, Body(text=text))] * count)
    mark_read(Actor.of(reader), chat_id, count)
    return chat_id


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
