import errno
import gzip
import json
import os

import pytest
from django.core.management import CommandError

from retention.archive import write
from tests.people import channel_of
from tests.retention.chats import fill, person, prune, stored
from tests.retention.strategies import DAY, age, count


def test_it_holds_what_was_removed_as_json_lines(tmp_path):
    anna = person(count(1), "anna")
    chat = channel_of(anna)
    first = anna.say(chat, "ёлка 🎄\nsecond line")
    anna.say(chat, "an answer", reply_to=1)
    anna.say(chat, "stays")

    prune("--archive-to", tmp_path)

    [file] = tmp_path.iterdir()
    header, *lines = map(json.loads, gzip.decompress(file.read_bytes()).splitlines())
    assert header.items() >= {"version": 1, "chat_id": chat, "first_seq": 1, "last_seq": 2}.items()
    assert [(line["seq"], line["author"], line["body"]) for line in lines] == [
        (1, "anna", {"text": first["text"], "typed": True}),
        (2, "anna", {"text": "an answer", "typed": True, "reply_to": 1}),
    ]
    assert lines[0]["sent_at"] == first["sent_at"]
    assert file.stat().st_mode & 0o077 == 0


def test_expired_messages_are_archived_too(tmp_path):
    fill(channel_of(person(age(DAY))), ages=[2 * DAY, 0])

    prune("--archive-to", tmp_path)

    assert b"message 1" in gzip.decompress(next(tmp_path.iterdir()).read_bytes())


def test_a_place_that_cannot_be_written_removes_nothing(tmp_path):
    chat = fill(channel_of(person(count(1))), 5)
    (tmp_path / "file").touch()

    with pytest.raises(CommandError, match="Cannot write to"):
        prune("--archive-to", tmp_path / "file")

    assert stored(chat) == 5


def test_a_write_that_fails_half_way_removes_nothing(tmp_path, monkeypatch):
    chat = fill(channel_of(person(count(1))), 5)
    monkeypatch.setattr(write, "RECORDS_PER_FILE", 2)
    sync = os.fsync

    def fill_up_after_one_file(handle):
        if any(tmp_path.glob("*.partial")) and any(tmp_path.glob("*.gz")):
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(handle)

    monkeypatch.setattr(os, "fsync", fill_up_after_one_file)

    with pytest.raises(CommandError, match=f"chat {chat}: .*No space left"):
        prune("--archive-to", tmp_path)

    assert stored(chat) == 5
    assert not any(tmp_path.glob("*.partial"))
