import io
import json
import zipfile

from django.db import connection
from django.test.utils import CaptureQueriesContext

from chat.files.store import store
from chat.history.append import append
from chat.history.record import Body
from chat.models import ChatMember, User
from tests.people import Caller, channel_of


def test_it_holds_all_of_ones_own_and_nothing_of_others():
    anna, boris = Caller("anna", email="anna@example.com"), Caller("boris")
    kept, left = channel_of(anna, boris), channel_of(boris, anna, private=True)
    boris.say(left, "words of another")
    anna.say(left, "my answer", reply_to=1)
    anna.put(f"/chats/{left}/messages/1/reactions/🎉")
    anna.delete(f"/chats/{left}/members/anna")
    append(
        kept, Body(files=[store(kept, "../../notes.txt", io.BytesIO(b"mine"))]), author_id=anna.id
    )
    anna.post("/delayed", {"chat_id": kept, "text": "later", "send_at": "tomorrow 08:00"})
    anna.put("/me/blocks/boris")
    anna.patch("/me/settings", {"hours": {"days": [1], "start": "22:00", "end": "06:00"}})

    archive = zipfile.ZipFile(io.BytesIO(anna.client.get("/api/v1/me/export").getvalue()))
    account = json.loads(archive.read("account.json"))
    upload, reaction, answer = json.loads(archive.read("history.json"))
    assert (account["profile"]["email"], account["blocked"]) == ("anna@example.com", ["boris"])
    assert [chat["id"] for chat in account["chats"]] == [kept]
    assert account["settings"]["work_start"] == "22:00:00"
    assert account["scheduled"][0]["text"] == "later"
    assert (reaction["emoji"], answer["text"]) == ("🎉", "my answer")
    (path,) = upload["files"]
    assert (archive.read(path), path.count("/")) == (b"mine", 2)
    everything = b"".join(archive.read(name) for name in archive.namelist())
    assert b"words of another" not in everything and b"password" not in everything


def test_it_holds_what_one_chose_for_a_single_chat():
    anna = Caller("anna")
    chat = channel_of(anna, title="plans")
    anna.put(f"/chats/{chat}/retention/override", {"history": {"type": "count", "value": 7}})

    archive = zipfile.ZipFile(io.BytesIO(anna.client.get("/api/v1/me/export").getvalue()))

    [listed] = json.loads(archive.read("account.json"))["chats"]
    assert (listed["title"], listed["history_override"]) == ("plans", {"type": "count", "value": 7})


def test_it_holds_what_is_followed_and_saved(anna):
    chat = channel_of(anna)
    anna.say(chat, "root")
    anna.say(chat, "reply", thread=1)
    anna.put(f"/chats/{chat}/messages/2/save")

    archive = zipfile.ZipFile(io.BytesIO(anna.client.get("/api/v1/me/export").getvalue()))

    account = json.loads(archive.read("account.json"))
    assert account["saved_for_later"] == [{"chat_id": chat, "seq": 2}]
    assert account["chats"][0]["follows_thread"] == {"1": True}
    assert [line["thread"] for line in json.loads(archive.read("history.json"))] == [None, 1]


NOT_THEIR_OWN = {
    "admin.LogEntry",  # the site's audit trail, which names other people
    "retention.ChatPolicy",  # a chat's, not a person's
}


def test_every_table_that_refers_to_a_person_is_read():
    anna = Caller("anna")
    channel_of(anna)
    personal = {
        relation.related_model._meta
        for model in (User, ChatMember)
        for relation in model._meta.get_fields(include_hidden=True)
        if relation.auto_created and relation.is_relation
    }

    with CaptureQueriesContext(connection) as queries:
        anna.client.get("/api/v1/me/export").getvalue()

    read = " ".join(query["sql"] for query in queries)
    unread = {one.label for one in personal if not one.auto_created and one.db_table not in read}
    assert unread == NOT_THEIR_OWN
