import json
import zipfile
from random import Random

import pytest
from django.core.management import CommandError

from chat.factories import UserFactory
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from chat.models import Chat, ChatMember, User
from chat.storage import capacity
from chat.storage.client import redis
from chat.storage.keys import feed
from chat.storage.locks import Lock
from ops.backup import files, journal, mysql_rows
from ops.backup.make import make
from ops.stores import pairing
from tests.delayed.schedule import deliver, listed, plant, schedule, upload
from tests.people import Caller, channel_of

pytestmark = pytest.mark.usefixtures("paired")


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "backup.zip"


@pytest.fixture
def small_backup(command, archive, lose_everything):
    anna = Caller()
    anna.chat = channel_of(anna)
    anna.say(anna.chat, "hello")
    command("backup", archive)
    lose_everything()
    return anna


def test_long_messages_make_no_larger_chunks_to_hold_in_memory(command, archive):
    anna = Caller()
    load(channel_of(anna), [Record(Kind.TEXT, 1, anna.id, Body(text="я" * 50_000))] * 100)

    command("backup", archive)

    with zipfile.ZipFile(archive) as saved:
        sizes = [member.file_size for member in saved.filelist]
    assert max(sizes) < 2_000_000 and sum(sizes) > 10_000_000


def rewrite(archive, change):
    with zipfile.ZipFile(archive) as old:
        members = {name: old.read(name) for name in old.namelist()}
    change(members)
    with zipfile.ZipFile(archive, "w") as new:
        for name, content in members.items():
            new.writestr(name, content)


def with_manifest(**fields):
    def change(members):
        members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | fields)

    return lambda archive: rewrite(archive, change)


def flip_a_byte(archive):
    with zipfile.ZipFile(archive) as file:
        first = file.filelist[0]
    content = bytearray(archive.read_bytes())
    content[30 + len(first.filename) + first.compress_size // 2] ^= 0xFF
    archive.write_bytes(content)


@pytest.mark.usefixtures("any_redis")
def test_everything_comes_back(command, archive, lose_everything, monkeypatch):
    monkeypatch.setattr(journal, "PAGE", 2)
    monkeypatch.setattr(mysql_rows, "PAGE", 2)
    anna, boris, carla = Caller(display_name="Анна 🌊"), Caller(), Caller()
    chat = channel_of(anna, boris, carla)
    for number in range(5):
        anna.say(chat, f"@{boris.username} {number}", client_id=str(number))
    sent = boris.say(chat, "see", files=[upload(boris, chat)["id"]])
    anna.put(f"/chats/{chat}/messages/2/pin")
    carla.say(chat, "a reply", thread=2)
    boris.put(f"/chats/{chat}/messages/3/save")
    trimmed = channel_of(anna)
    kept = anna.say(trimmed, "kept", files=[upload(anna, trimmed)["id"]])
    anna.put(f"/chats/{trimmed}/messages/1/keep")
    trim(trimmed, 2)
    schedule(anna, chat, repeat="FREQ=DAILY")
    redis().zadd("message_set-1", {"7": 1.5})
    redis().xadd("tc:{vk}:arrivals", {"body": b"\xff"}, id="5-1")

    def seen():
        rows = list(User.objects.values())
        pins = anna.get(f"/chats/{chat}/pins")
        of_boris = [boris.get(path) for path in ("/chats", "/inbox", "/saved")]
        return rows, of_boris, anna.read(chat), anna.read(chat, "view=main"), pins, listed(anna)

    before = seen()
    command("backup", archive)
    assert not redis().keys("tc:backup:*") and archive.stat().st_mode & 0o077 == 0
    lose_everything()
    assert command("restore", archive)["users"] == 3

    assert seen() == before
    assert anna.client.get(sent["files"][0]["url"]).getvalue() == b"the contents"
    assert anna.get(f"/chats/{trimmed}/kept")["messages"][0]["text"] == "kept"
    assert anna.client.get(kept["files"][0]["url"]).getvalue() == b"the contents"
    assert anna.say(chat, "a retry", client_id="4")["seq"] == 5
    assert redis().zrange("message_set-1", 0, -1, withscores=True) == [(b"7", 1.5)]
    assert redis().xrange("tc:{vk}:arrivals") == [(b"5-1", {b"body": b"\xff"})]
    pairing.require_paired()


def test_changes_during_a_backup_leave_it_consistent(command, archive, lose_everything):
    anna, boris = Caller(), Caller()
    chat, doomed = channel_of(anna, boris, private=True), channel_of(anna)
    anna.say(chat, "before")
    anna.say(doomed, "deleted meanwhile")
    plant(anna, chat, "due")

    def change_mysql(step):
        if step == "accounts and chats":
            deliver()
            ChatMember.objects.filter(user=boris.id).delete()
            Chat.objects.filter(pk=doomed).delete()

    make(archive, change_mysql)
    assert "due" in anna.texts(chat)
    lose_everything()

    assert command("restore", archive)["held"] == 1
    assert (deliver().delivered, anna.texts(chat)) == (0, ["before"])
    assert [(one["text"], one["status"]) for one in listed(anna)] == [("due", "failed")]
    boris.read(chat, status=404)
    assert not redis().keys(f"*:chat:{doomed}:*")


@pytest.mark.usefixtures("any_redis")
def test_a_chat_in_full_use_comes_back_with_each_scheduled_message_once(
    command, archive, lose_everything, monkeypatch
):
    anna, boris = Caller(), Caller()
    chat, chance, read = channel_of(anna, boris), Random(1), journal.READ
    for number in range(20):
        anna.say(chat, f"@{boris.username} {number}")
    texts = [f"scheduled {number}" for number in range(30)]
    waiting = [schedule(anna, chat, text=text)["id"] for text in texts]

    def use_and_read(keys, arguments):
        if keys[0] == f"tc:backup:{{s{chat % 16}}}" and len(waiting) > 10:
            anna.post(f"/delayed/{waiting.pop(chance.randrange(len(waiting)))}/send")
            seq = boris.say(chat, "see", thread=15, files=[upload(boris, chat)["id"]])["seq"]
            anna.put(f"/chats/{chat}/messages/{chance.randint(12, seq)}/pin")
            trim(chat, (30 - len(waiting)) // 2)
        return read(keys, arguments)

    def seen():
        pins = anna.get(f"/chats/{chat}/pins")
        return anna.read(chat, "limit=200"), pins, boris.get("/inbox"), listed(anna)

    monkeypatch.setattr(journal, "PAGE", 2)
    monkeypatch.setattr(journal, "READ", use_and_read)
    command("backup", archive)
    before = seen()
    assert len(waiting) < 20 and not redis().keys("tc:backup:*")
    lose_everything()
    command("restore", archive)

    assert seen() == before and not redis().exists(feed(chat % 16))
    both = anna.texts(chat, "limit=200") + [one["text"] for one in listed(anna)]
    assert sorted(text for text in both if text.startswith("scheduled")) == sorted(texts)


def test_a_backup_does_not_take_the_last_room_from_the_site(command, settings, monkeypatch):
    monkeypatch.setattr(capacity, "MIN_FREE_BYTES", 2**62)
    with pytest.raises(CommandError, match="disk is nearly full"):
        command("backup", settings.DATA_DIR / "backup.zip")
    assert not any(settings.DATA_DIR.glob("backup.zip*"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (flip_a_byte, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "is damaged"),
        (lambda path: rewrite(path, lambda members: members.pop(max(members))), "is missing"),
        (lambda path: path.unlink(), "There is no file"),
        (with_manifest(tables="none"), "is damaged"),
        (with_manifest(archive_format=3, tables="new"), "newer release"),
        (with_manifest(stored_format=99), "newer release"),
        (with_manifest(migrations=[["chat", "9999_future"]]), "newer release"),
    ],
)
def test_a_bad_archive_changes_nothing(command, archive, small_backup, spoil, cause):
    spoil(archive)
    with pytest.raises(CommandError, match=cause):
        command("restore", archive)
    assert (redis().dbsize(), User.objects.count()) == (0, 0)


def test_it_overwrites_nothing(command, archive, small_backup):
    user = UserFactory()
    with pytest.raises(CommandError, match="MySQL already has accounts"):
        command("restore", archive)
    User.objects.filter(pk=user.pk)._raw_delete("default")
    with pytest.raises(CommandError, match="Redis already has"):
        command("restore", archive)
    with pytest.raises(CommandError, match="exists already"):
        command("backup", archive)


def test_it_waits_for_delivery_to_be_stopped(command, archive, small_backup, monkeypatch):
    monkeypatch.setattr("ops.backup.restore.DELIVERY_LOCK_SECONDS", 0.1)
    Lock("delayed:tick", seconds=600).acquire()
    with pytest.raises(CommandError, match="Stop `serve` and the crons first"):
        command("restore", archive)


def test_an_interrupted_restore_can_be_run_again(command, archive, small_backup, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(files, "load", lambda _: 1 / 0)
        with pytest.raises(CommandError, match="ZeroDivisionError"):
            command("restore", archive)
    with pytest.raises(Exception, match="run `restore` again"):
        pairing.require_paired()
    command("restore", archive)
    assert small_backup.texts(small_backup.chat) == ["hello"]


def test_a_file_deleted_during_a_backup_is_still_in_it(command, archive, lose_everything):
    anna = Caller()
    chat = channel_of(anna)
    sent = anna.say(chat, "see", files=[upload(anna, chat)["id"]])

    def delete_and_sweep(step):
        if step == "files":
            anna.delete(f"/chats/{chat}/messages/{sent['seq']}")
            command("sweep_files")

    make(archive, delete_and_sweep)
    lose_everything()
    command("restore", archive)
    assert anna.client.get(sent["files"][0]["url"]).getvalue() == b"the contents"
