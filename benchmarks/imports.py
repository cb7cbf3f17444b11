"""A million messages from each format: time, peak memory, and how time grows from a tenth."""

import json
import random
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks import stage
from benchmarks.harness import Bench, Row
from chat.history.span import span
from chat.history.trim import erase

PEOPLE = 200
CHANNELS = 20
PER_DAY = 500
START = 1_500_000_000
TEXT = "the release is ready for review after lunch привет завтра deploy tests green 42"
WORDS = TEXT.split()

Json = dict[str, Any]


def run(bench: Bench) -> Iterator[Row]:
    size = bench.size(1_000_000, 50_000)
    numbers = count(1)  # Each export has chats of its own.
    for name, write in (("Slack", write_slack), ("Telegram", write_telegram)):
        tenth, _, _ = measure(bench, name, write, size // 10, next(numbers))
        seconds, peak_mb, export_mb = measure(bench, name, write, size, next(numbers))
        note = f"{size:,} messages, an export of {export_mb:,.0f} MB, start-up included"
        yield Row(f"{name} import: time", seconds, "s", lower_is_better=True, note=note)
        yield Row(f"{name} import: peak memory", peak_mb, "MB", lower_is_better=True, note=note)
        growth = f"{tenth:.1f} s for a tenth; 10 is linear"
        yield Row(
            f"{name} import: growth", seconds / tenth, "times", lower_is_better=True, note=growth
        )


def measure(
    bench: Bench, name: str, write: Callable[[Path, int, int], Path], size: int, number: int
) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder), size, number)
        process, seconds, peak = stage.command(bench, f"import_{name.lower()}", path, "--json")
        export_mb = path.stat().st_size / 1e6
    chat_ids = [chat["id"] for chat in process.json()["chats"]]
    if (stored := sum(span(chat_id).last_seq for chat_id in chat_ids)) != size:
        raise RuntimeError(f"{stored} of {size} messages were stored")
    for chat_id in chat_ids:
        erase(chat_id)
    return seconds, peak / 1e6, export_mb


def sentence(chance: random.Random) -> str:
    return " ".join(chance.choices(WORDS, k=chance.randint(3, 25)))


def write_slack(folder: Path, size: int, number: int) -> Path:
    chance = random.Random(number)
    users = [{"id": f"U{n}", "name": f"slack{n}"} for n in range(PEOPLE)]
    members = [user["id"] for user in users]
    channels = [
        {"id": f"C{number}X{n}", "name": f"c{n}", "members": members} for n in range(CHANNELS)
    ]
    with zipfile.ZipFile(
        folder / "slack.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("users.json", json.dumps(users))
        archive.writestr("channels.json", json.dumps(channels))
        for index, first in enumerate(range(0, size, PER_DAY)):
            start = START + index // CHANNELS * 86400
            day = [slack_message(chance, start, n) for n in range(min(PER_DAY, size - first))]
            name = f"c{index % CHANNELS}/{datetime.fromtimestamp(start, UTC).date()}.json"
            archive.writestr(name, json.dumps(day))
    return folder / "slack.zip"


def slack_message(chance: random.Random, start: int, n: int) -> Json:
    """Half have blocks, as all do today; a fifth have formatting and a mention."""
    text, user = sentence(chance), f"U{chance.randrange(PEOPLE)}"
    leaves: list[Json] = [{"type": "text", "text": text}]
    if n % 5 == 0:
        text += " *now* <@U1> <https://example.com|link>"
        leaves += [
            {"type": "text", "text": " now ", "style": {"bold": True}},
            {"type": "user", "user_id": "U1"},
            {"type": "link", "url": "https://example.com", "text": "link"},
        ]
    message: Json = {"type": "message", "user": user, "text": text, "ts": f"{start + n}.000100"}
    if n % 2:
        section = {"type": "rich_text_section", "elements": leaves}
        message["blocks"] = [{"type": "rich_text", "block_id": "b", "elements": [section]}]
    if n % 10 == 9:
        message["thread_ts"] = f"{start + n - 9}.000100"
        message["reactions"] = [{"name": "+1", "users": ["U1", "U2"], "count": 2}]
    return message


def write_telegram(folder: Path, size: int, number: int) -> Path:
    """All in one chat, which is the case that takes the most memory."""
    chance = random.Random(number)
    with (folder / "result.json").open("w") as file:
        file.write(
            f'{{"name": "Team", "type": "private_supergroup", "id": {number}000, "messages": ['
        )
        for n in range(size):
            file.write("," * bool(n) + json.dumps(telegram_message(chance, n), ensure_ascii=False))
        file.write("]}")
    return folder / "result.json"


def telegram_message(chance: random.Random, n: int) -> Json:
    text, sender = sentence(chance), chance.randrange(1, PEOPLE)
    styled = [{"type": "bold", "text": " now "}, {"type": "link", "text": "https://example.com"}]
    styled = styled if n % 5 == 0 else []
    return {
        "id": n + 1,
        "type": "message",
        "date": f"{datetime.fromtimestamp(START + n, UTC):%Y-%m-%dT%H:%M:%S}",
        "date_unixtime": str(START + n),
        "from": f"Person {sender}",
        "from_id": f"user{sender}",
        **({"reply_to_message_id": n - 5} if n % 10 == 9 else {}),
        "text": [text, *styled] if styled else text,
        "text_entities": [{"type": "plain", "text": text}, *styled],
    }
