import csv
import io
import json

import pytest

from chat.files.store import store
from chat.history.append import append
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from tests.people import Caller, channel_of
from tests.transfer.exports import png


@pytest.fixture
def anna():
    return Caller("anna", display_name="+Анна")


@pytest.fixture
def chat_id(anna):
    return channel_of(anna, title='Чат "</main>"', private=True)


def download(caller, chat_id, format_name):
    response = caller.client.get(f"/chats/{chat_id}/export?format={format_name}")
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue().decode()


@pytest.mark.parametrize("count", [0, 2001])
def test_json_holds_the_whole_history(anna, chat_id, count):
    load(chat_id, [Record(Kind.TEXT, n, anna.id, Body(text=str(n))) for n in range(count)])
    exported = json.loads(download(anna, chat_id, "json"))
    assert [message["text"] for message in exported["messages"]] == [str(n) for n in range(count)]
    assert (exported["chat"]["id"], exported["members"][0]["username"]) == (chat_id, "anna")


def test_a_spreadsheet_runs_nothing(anna, chat_id):
    texts = ["=1+1", "\t@SUM(1)", "-2", 'a, "b"\nc']
    for text in texts:
        anna.say(chat_id, text)
    anna.put(f"/chats/{chat_id}/messages/1/reactions/🎉")
    content = download(anna, chat_id, "csv")
    assert content.startswith("\N{BYTE ORDER MARK}seq,")
    rows = list(csv.DictReader(io.StringIO(content[1:], newline="")))
    assert [row["text"] for row in rows] == ["'=1+1", "'\t@SUM(1)", "'-2", 'a, "b"\nc']
    assert (rows[0]["author_name"], rows[0]["reactions"]) == ("'+Анна", "🎉 anna")


def test_html_needs_nothing_else_and_runs_nothing(anna, chat_id):
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    load(chat_id, [Record(Kind.TEXT, 0, anna.id, Body(text="<script>alert(1)</script> **bold**"))])
    append(chat_id, Body(files=[store(chat_id, '"><i>.png', io.BytesIO(png()))], reply_to=1))
    page = download(anna, chat_id, "html")
    assert "<strong>bold</strong>" in page and "1970-01-01 09:00" in page
    assert "<script" not in page and "<i>" not in page and "<link" not in page
    assert page.count("src=") == page.count('src="data:image/webp;base64,') == 1
    assert page.index("<main>") < page.index("<article") < page.index("</main>")


def test_threads_and_forwards_are_in_every_format(anna, chat_id):
    elsewhere = channel_of(anna)
    anna.say(elsewhere, "passed on")
    anna.post(f"/chats/{elsewhere}/messages/1/forward", {"chat_id": chat_id})
    anna.say(chat_id, "reply", thread=1)

    root, reply = json.loads(download(anna, chat_id, "json"))["messages"]
    assert (root["forwarded"]["text"], reply["thread"]) == ("passed on", 1)
    root, reply = csv.DictReader(io.StringIO(download(anna, chat_id, "csv")))
    assert (root["forwarded"], reply["thread"]) == ("passed on", "1")
    page = download(anna, chat_id, "html")
    assert "passed on" in page and '<a href="#m1">in a thread</a>' in page
