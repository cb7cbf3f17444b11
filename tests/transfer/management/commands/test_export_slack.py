import io
import json
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError

from chat.files.store import path_of, store
from chat.history.append import append
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.messages import notices
from chat.models import Chat
from tests.people import Caller, channel_of, direct_of
from tests.transfer.commands import messages_in, result_of
from tests.transfer.exports import png


@pytest.fixture
def site():
    anna, boris = Caller("anna", display_name="Анна 🎉"), Caller("boris")
    main = channel_of(anna, boris, title="Общий / чат", topic="a <b> & c")
    load(main, [Record(Kind.TEXT, 10**12, anna.id, Body(text=f"same {n}")) for n in range(2)])
    anna.say(main, "# Plan\n\n| a |\n|---|\n| **b** |\n\n@boris @channel")
    boris.say(main, "yes", reply_to=3)
    anna.say(main, "deeper", reply_to=4)
    anna.patch(f"/chats/{main}/messages/5", {"text": "edited"})
    anna.put(f"/chats/{main}/messages/3/pin")
    boris.put(f"/chats/{main}/messages/3/reactions/👍🏽")
    append(main, Body(files=[store(main, "../a b.png", io.BytesIO(png()))]), author_id=anna.id)
    append(main, Body(text="deployed", author_name="CI", extra={"webhook": {"id": 1}}))
    notices.post(main, "imported_joined", {"name": "Cleo"})
    boris.say(main, "in a thread", thread=6, reply_to=1)
    anna.say(main, "in both", thread=6, also_to_chat=True)
    anna.patch(f"/chats/{main}/members/boris", {"role": "admin"})
    channel_of(boris, title="общий чат", private=True, archived=True)
    anna.say(direct_of(anna, boris), "between us")
    anna.say(direct_of(anna, anna), "to myself")
    anna.say(anna.post("/chats", {"kind": "group", "members": ["boris"]})["id"], "a group")
    return anna, main


def content_of(file):
    with default_storage.open(path_of(file["id"])) as stored:
        return file["name"], file["width"], stored.read()


def snapshot():
    def message(shown):
        return shown | {"chat_id": None, "files": [content_of(file) for file in shown["files"]]}

    return {
        (chat.kind, chat.title): (
            (chat.topic, chat.private, chat.archived),
            set(chat.members.values_list("user", "role")),
            [message(each) for each in messages_in(chat.pk)],
        )
        for chat in Chat.objects.all()
    }


@pytest.mark.parametrize("name", ["site.zip", "folder"])
def test_import_slack_reads_it_back_whole(tmp_path, site, name):
    before = snapshot()
    written = result_of("export_slack", tmp_path / name)
    assert (written["chats"], written["messages"], written["files"]) == (5, 13, 1)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    Chat.objects.all().delete()

    report = result_of(
        "import_slack", tmp_path / name, "--map", "anna=anna", "--map", "boris=boris"
    )
    assert (report["messages"], report["skipped"]) == (13, 0)
    assert snapshot() == before


def test_a_mention_follows_a_person_who_gets_another_name(tmp_path, site):
    result_of("export_slack", tmp_path / "site.zip")
    chat = result_of("import_slack", tmp_path / "site.zip")["chats"][0]
    assert messages_in(chat)[2]["text"].endswith("@boris-2 @channel")


def test_a_later_export_keeps_the_ids(tmp_path, site):
    anna, main = site
    result_of("export_slack", tmp_path / "first.zip")
    anna.delete(f"/chats/{main}/messages/1")
    anna.say(main, "news")
    result_of("export_slack", tmp_path / "second.zip")
    result_of("import_slack", tmp_path / "first.zip")
    report = result_of("import_slack", tmp_path / "second.zip")
    assert (report["messages"], report["new_users"]) == (1, 0)


def test_other_programs_find_slacks_own_fields(tmp_path, site):
    result_of("export_slack", tmp_path / "site.zip")
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        boris_id = json.loads(archive.read("users.json"))[1]["id"]
        (channel,) = json.loads(archive.read("channels.json"))
        days = sorted(n for n in archive.namelist() if n.startswith(f"{channel['name']}/2"))
        messages = [m for day in days for m in json.loads(archive.read(day))]
    plan, reply, deeper, root, *_, inside, both = messages[2:]
    assert root["ts"] == root["thread_ts"] == inside["thread_ts"] == both["thread_ts"]
    assert (root["reply_count"], both["subtype"]) == (2, "thread_broadcast")
    assert days[0] == "общий-чат/2001-09-09.json"
    assert plan["text"].endswith(f"<@{boris_id}> <!channel>")
    assert plan["reactions"] == [{"name": "+1::skin-tone-4", "users": [boris_id], "count": 1}]
    assert plan["ts"] == plan["thread_ts"] == reply["thread_ts"] == deeper["thread_ts"]
    assert reply["user"] == boris_id


def test_replies_stay_together_when_their_root_has_gone(tmp_path, anna):
    chat = channel_of(anna)
    anna.say(chat, "root")
    for text in "one", "two":
        anna.say(chat, text, thread=1)
    anna.delete(f"/chats/{chat}/messages/1")
    result_of("export_slack", tmp_path / "site.zip")
    Chat.objects.all().delete()

    (imported,) = result_of("import_slack", tmp_path / "site.zip")["chats"]
    assert [(m["text"], m["thread"]) for m in messages_in(imported)] == [("one", None), ("two", 1)]


def test_a_forward_goes_as_a_quote(tmp_path, anna):
    chat = channel_of(anna)
    anna.say(chat, "original")
    anna.post(f"/chats/{chat}/messages/1/forward", {"chat_id": chat, "text": "look"})
    result_of("export_slack", tmp_path / "site.zip")
    (imported,) = result_of("import_slack", tmp_path / "site.zip")["chats"]
    assert messages_in(imported)[1]["text"] == "look\n\n> original"


def test_it_overwrites_nothing(tmp_path):
    (tmp_path / "site.zip").write_text("mine")
    with pytest.raises(CommandError, match="exists already"):
        result_of("export_slack", tmp_path / "site.zip")
