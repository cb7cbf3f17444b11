"""Opening a long chat."""

from collections.abc import Iterator
from statistics import median

from benchmarks import stage
from benchmarks.harness import Bench, Row, against_best
from benchmarks.window import Window, chromium, login_cookies
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.models import User
from chat.unread.actions import mark_read

REPEATS = 15


def run(bench: Bench) -> Iterator[Row]:
    reader, count = stage.people(1)[0], bench.size(1_000_000, 100_000)
    chats = {"ours": _chat(reader, count), "100 messages": _chat(reader, 100)}
    cookies, port = login_cookies(reader), stage.tidechat(bench).port
    with chromium() as browser:
        window = Window(browser, port, cookies)
        window.load(chats["ours"])
        times = [
            {name: window.load(one) for name, one in chats.items()}
            for _ in range(REPEATS * bench.rounds)
        ]
    figures = {name: median(one[name] for one in times) for name in chats}
    yield against_best("open a chat", figures, "ms", f"{count:,} messages", lower_is_better=True)


def _chat(reader: User, count: int) -> int:
    chat_id = stage.channel([reader])
    load(chat_id, [Record(Kind.TEXT, 1, reader.pk, Body(text=stage.TEXT))] * count)
    mark_read(Actor.of(reader), chat_id, count)
    return chat_id
