"""Chats with history, and the prune as its users see it."""

import io
import json
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from PIL import Image

from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.span import span
from chat.storage.clock import now_ms
from retention.models import SitePolicy
from tests.people import Caller


def person(keep=None, username=None, **fields):
    caller = Caller(username, **fields)
    if keep:
        choose(caller, keep)
    return caller


def as_json(keep):
    return {"history": keep._asdict() if keep else None}


def choose(caller, keep):
    caller.patch("/me/settings", as_json(keep))


def fill(chat_id, number=0, *, ages=None):
    """Adds `number` fresh messages, or one for each age in seconds."""
    now, ages = now_ms(), sorted([0] * number if ages is None else ages, reverse=True)
    first = span(chat_id).last_seq + 1
    texts = (Body(text=f"message {seq}") for seq in range(first, first + len(ages)))
    load(chat_id, [Record(Kind.TEXT, now - old * 1000, 0, next(texts)) for old in ages])
    return chat_id


def stored(chat_id):
    """How many records Redis holds, served or not."""
    found = span(chat_id)
    return found.last_seq + 1 - found.first_stored


def kept(caller, chat_id):
    """How many messages people can read, besides notices."""
    messages = caller.client.get(f"/api/v1/chats/{chat_id}/export").getvalue()
    return sum(message["kind"] != "notice" for message in json.loads(messages)["messages"])


def prune_hourly():
    SitePolicy(automatic=True).save()


def notices(caller, chat_id):
    messages = caller.read(chat_id, "limit=200")["messages"]
    return [message for message in messages if message["kind"] == "notice"]


def retention(caller, chat_id):
    return caller.get(f"/chats/{chat_id}/retention")


def run(command, *args):
    out = io.StringIO()
    call_command(command, *map(str, args), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def prune(*args):
    return json.loads(run("prune_history", "--json", *args))


def send_picture(caller, chat_id, text="a picture"):
    content = io.BytesIO()
    Image.frombytes("L", (40, 30), random.Random(1).randbytes(1200)).save(content, "PNG")
    upload = {"file": SimpleUploadedFile("noise.png", content.getvalue())}
    file = caller.client.post(f"/api/v1/chats/{chat_id}/files", upload).json()
    return caller.say(chat_id, text, files=[file["id"]])
