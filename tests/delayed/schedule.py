"""Putting entries on the schedule, also in the past, and delivering them in this process."""

from threading import Event
from zoneinfo import ZoneInfo

from django.core.files.uploadedfile import SimpleUploadedFile

from chat.history import read
from chat.history.record import Body
from chat.storage.clock import iso, now_ms
from delayed.delivery.runs import Run
from delayed.store import reading, writing
from delayed.store.entry import ScheduleEntry
from delayed.times.series import begin

HOUR = 3_600_000
DAY = 24 * HOUR


def draft(author, chat_id, text, due_ms, repeat=None):
    series = begin(repeat, due_ms, ZoneInfo("UTC"))[0] if repeat else None
    return ScheduleEntry(
        chat_id=chat_id, author_id=author.id, due_ms=due_ms, body=Body(text=text), series=series
    )


def plant(author, chat_id, text="due", *, ahead=-1, repeat=None):
    return writing.add([draft(author, chat_id, text, now_ms() + ahead, repeat)])[0]


def schedule(caller, chat_id, text="later", *, ahead=HOUR, status=200, **fields):
    body = {"chat_id": chat_id, "text": text, "send_at": iso(now_ms() + ahead), **fields}
    return caller.post("/delayed", body, status)


def make_due(author, entry_id):
    entry = reading.one(author.id, entry_id)
    assert writing.replace(entry, entry.revised(due_ms=now_ms() - 1))


def deliver():
    """Delivers what is due, without archiving."""
    run = Run(Event())
    run.ticker.drain()
    return run.tally


def run_once():
    run = Run(Event())
    run.once()
    return run.tally


def listed(caller):
    return caller.get("/delayed")["delayed"]


def texts_in(chat_id):
    return [entry.record.body.text for entry in read.scan(chat_id) if entry.record.body.text]


def upload(caller, chat_id, name="notes.txt"):
    file = SimpleUploadedFile(name, b"the contents")
    return caller.client.post(f"/api/v1/chats/{chat_id}/files", {"file": file}).json()
