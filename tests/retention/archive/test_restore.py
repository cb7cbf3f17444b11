import gzip
import io
import json

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from chat.files.store import path_of
from chat.history.trim import trim
from chat.models import Chat
from retention.archive import write
from tests.people import channel_of, direct_of
from tests.retention.chats import choose, fill, person, prune, retention, run, send_picture, stored
from tests.retention.strategies import DAY, age, count


def restore(*args):
    return json.loads(run("restore_history", "--json", *args))["restored"]


def outcome(*args):
    """The one chat's result, and standard error."""
    out, err = io.StringIO(), io.StringIO()
    call_command("restore_history", "--json", *map(str, args), stdout=out, stderr=err)
    return json.loads(out.getvalue())["chats"][0], err.getvalue()


@pytest.fixture
def anna():
    return person(count(1))


@pytest.fixture
def chat(anna, tmp_path, monkeypatch):
    """Has lost six of its seven messages, to three files."""
    monkeypatch.setattr(write, "RECORDS_PER_FILE", 2)
    chat = fill(channel_of(anna), 7)
    prune("--archive-to", tmp_path)
    return chat


def test_everything_comes_back_and_the_chat_is_held(anna, tmp_path):
    chat = channel_of(anna)
    file = send_picture(anna, chat, f"@{anna.username} look")["files"][0]
    anna.put(f"/chats/{chat}/messages/1/pin")
    anna.put(f"/chats/{chat}/messages/1/reactions/🎉")
    anna.say(chat, "regretted")
    anna.delete(f"/chats/{chat}/messages/2")
    anna.say(chat, "an answer", reply_to=1)
    before = anna.read(chat)["messages"]
    picture = anna.client.get(file["url"]).getvalue()
    prune("--archive-to", tmp_path)

    assert restore(tmp_path) == 2
    assert prune("--now")["removed"] == 0

    assert anna.read(chat)["messages"][:3] == before
    assert anna.client.get(file["url"]).getvalue() == picture
    assert anna.client.get(file["thumbnail_url"]).status_code == 200
    assert len(anna.get(f"/chats/{chat}/pins")["messages"]) == 1
    assert retention(anna, chat)["reason_code"] == "restore_hold"


def test_threads_and_forwards_come_back_as_they_were(anna, tmp_path):
    chat = channel_of(anna)
    anna.say(chat, "root")
    anna.say(chat, "inside", thread=1)
    anna.post(f"/chats/{chat}/messages/2/forward", {"chat_id": chat})
    anna.say(chat, "both", thread=1, also_to_chat=True)

    def seen():
        return anna.read(chat, "view=main&before=5"), anna.get(f"/chats/{chat}/threads/1")

    before = [page["messages"] for page in seen()]
    prune("--archive-to", tmp_path)
    assert restore(tmp_path) == 3
    assert [page["messages"] for page in seen()] == before


@pytest.fixture
def disappearing(tmp_path):
    """Two of its three messages expired unread, and were archived."""
    writer, reader = person(age(DAY)), person(age(DAY))
    chat = fill(direct_of(writer, reader), ages=[3 * DAY, 2 * DAY, 0])
    prune("--archive-to", tmp_path)
    return writer, reader, chat


def test_expired_messages_return_only_with_the_flag_and_never_as_unread(disappearing, tmp_path):
    _writer, reader, chat = disappearing

    result, warnings = outcome(tmp_path)
    assert (result["restored"], result["expired"]) == (0, 2)
    assert "--include-expired" in warnings
    assert not retention(reader, chat)["held"]

    assert restore(tmp_path, "--include-expired") == 2
    assert reader.texts(chat)[:3] == ["message 1", "message 2", "message 3"]
    assert reader.get(f"/chats/{chat}")["unread"] == 1


@pytest.mark.parametrize("archive_says_so", [True, False])
def test_what_expired_stays_out_under_a_looser_rule(disappearing, tmp_path, archive_says_so):
    writer, _reader, chat = disappearing
    choose(writer, count(100))
    if archive_says_so:
        fill(chat, 100)
        prune()
    else:
        [file] = tmp_path.iterdir()
        text = gzip.decompress(file.read_bytes())
        file.write_bytes(gzip.compress(text.replace(b',"expired_below":3', b"")))
        assert b"expired_below" not in gzip.decompress(file.read_bytes())

    assert restore(tmp_path) == 0


def test_what_would_have_expired_by_now_stays_out_also_the_second_time(tmp_path):
    anna = person(count(1))
    chat = fill(direct_of(anna, boris := person(count(1))), ages=[3 * DAY, 0, 0])
    prune("--archive-to", tmp_path)
    choose(anna, age(DAY))
    choose(boris, age(DAY))

    assert (restore(tmp_path), restore(tmp_path)) == (1, 0)

    assert anna.read(chat)["first_seq"] == 2


def test_nothing_that_returns_is_unread_or_a_mention(anna, tmp_path):
    boris = person(count(1))
    chat = channel_of(anna, boris)
    boris.say(chat, "the root")
    anna.say(chat, f"@{boris.username} never seen")
    anna.say(chat, "nor this", thread=1)
    anna.say(chat, "but this stays", thread=1)
    prune("--archive-to", tmp_path)

    assert restore(tmp_path) == 3

    shown = boris.get(f"/chats/{chat}")
    assert (shown["unread"], shown["mentions"]) == (0, 0)
    assert boris.get(f"/chats/{chat}/threads/1")["unread"] == 1


def test_missing_files_are_warned_of_and_a_second_run_brings_them(anna, tmp_path):
    chat, archives = channel_of(anna), tmp_path / "archives"
    file, regretted = (send_picture(anna, chat)["files"][0] for _ in range(2))
    anna.say(chat, "stays")
    prune("--archive-to", archives)
    (archives / "files").rename(tmp_path / "aside")

    result, warnings = outcome(archives)
    assert (result["restored"], result["missing_files"]) == (2, 2)
    assert "2 files are missing" in warnings

    anna.delete(f"/chats/{chat}/messages/2")
    (tmp_path / "aside").rename(archives / "files")
    result, warnings = outcome(archives)
    assert (result["files"], result["missing_files"], "Warning" in warnings) == (1, 0, False)
    assert anna.client.get(file["url"]).status_code == 200
    assert anna.client.get(file["thumbnail_url"]).status_code == 200
    assert not default_storage.exists(path_of(regretted["id"]))


def test_it_can_be_done_in_steps_and_repeated(anna, chat, tmp_path):
    assert restore(max(tmp_path.iterdir())) == 2
    assert restore(tmp_path, "--chat", chat) == 4
    assert restore(tmp_path) == 0

    assert anna.texts(chat)[:7] == [f"message {seq}" for seq in range(1, 8)]


def in_sight(caller, chat):
    """The main view: seqs, and "gap" for the notice of one."""
    messages = caller.read(chat, "view=main")["messages"]
    shown = (one for one in messages if not (one["code"] or "").startswith("retention_"))
    return ["gap" if one["code"] == "history_gap" else one["seq"] for one in shown]


def test_what_was_pruned_without_an_archive_is_a_marked_gap(anna, chat, tmp_path):
    fill(chat, 2500)
    prune()

    result, warnings = outcome(tmp_path)

    assert (result["restored"], result["gaps"]) == (6, [[7, 2506]])
    assert "messages 7 to 2506" in warnings
    assert in_sight(anna, chat) == [1, 2, 3, 4, 5, 6, "gap", 2507]
    exported = json.loads(anna.client.get(f"/api/v1/chats/{chat}/export").getvalue())["messages"]
    assert [one["text"][:25] for one in exported[6:8]] == [
        "Messages are missing here",
        "message 2507",
    ]


def test_an_archive_that_turns_up_later_closes_its_part_of_the_gap(anna, chat, tmp_path):
    oldest, middle, newest = sorted(tmp_path.iterdir())
    restore(oldest)
    assert in_sight(anna, chat) == [1, 2, "gap", 7]

    assert restore(newest) == 2
    assert in_sight(anna, chat) == [1, 2, "gap", 5, 6, 7]
    assert restore(middle) == 2
    assert in_sight(anna, chat) == [1, 2, 3, 4, 5, 6, 7]
    assert anna.texts(chat)[:7] == [f"message {seq}" for seq in range(1, 8)]


def test_an_archived_gap_does_not_hide_the_real_messages(anna, chat, tmp_path):
    restore(min(tmp_path.iterdir()))
    person(is_staff=True).delete(f"/chats/{chat}/retention/hold")
    prune("--now", "--archive-to", tmp_path / "later")

    restore(tmp_path, tmp_path / "later")

    assert in_sight(anna, chat) == [1, 2, 3, 4, 5, 6, 7]


def test_a_gap_is_filled_on_a_cluster_and_in_a_chat_that_is_empty(on_cluster, tmp_path):
    anna = person(count(1))
    chat = fill(channel_of(anna), 3)
    prune("--archive-to", tmp_path)
    trim(chat, 4)

    restore(tmp_path)

    assert in_sight(anna, chat) == [1, 2, "gap"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text, "Not a gzipped file"),
        (lambda text: gzip.compress(text)[:-12], "ended before"),
        (lambda text: gzip.compress(b'{"other": 1}'), "missing required field"),
        (lambda text: gzip.compress(text.replace(b'"version":1', b'"version":2')), "Upgrade"),
        (lambda text: gzip.compress(text.replace(b'"seq":2', b'"seq":9')), "each of the messages"),
        (lambda text: gzip.compress(text.replace(b'"text":', b'"txt":')), "unknown field 'txt'"),
    ],
)
def test_a_damaged_file_is_named_and_changes_nothing(chat, tmp_path, damage, cause):
    oldest = min(tmp_path.iterdir())
    oldest.write_bytes(damage(gzip.decompress(oldest.read_bytes())))

    with pytest.raises(CommandError, match=f"{oldest.name}.*{cause}"):
        restore(tmp_path)

    assert stored(chat) == 1


def test_another_sites_chat_with_the_same_id_is_refused(chat, tmp_path):
    Chat.objects.update(created_at="2020-01-01T00:00Z")

    with pytest.raises(CommandError, match="another site"):
        restore(tmp_path)


def test_format_1_stays_readable(anna, tmp_path):
    chat = fill(channel_of(anna), 2)
    prune()
    created = Chat.objects.get().created_at.isoformat()
    header = {"format": "tidechat-history", "version": 1, "chat_id": chat, "first_seq": 1}
    header |= {"last_seq": 1, "chat_created_at": created, "archived_at": created}
    body = {"text": "hi", "reply_to": None, "mentions": [], "reactions": {"👍": [anna.id]}}
    body |= {"files": [["ab12", "a.txt", 3, "text/plain", None, None]], "pinned": True}
    body |= {"edited_at": 2000, "original_time": 500, "author_name": "Bot", "code": ""}
    body |= {"params": {}, "extra": {"key": 1}}
    line = {"seq": 1, "kind": "text", "time": 1000, "author_id": 0, "body": body}
    file = tmp_path / "old.jsonl.gz"
    file.write_bytes(gzip.compress(f"{json.dumps(header)}\n{json.dumps(line)}\n".encode()))

    restore(file)

    message = anna.read(chat)["messages"][0]
    assert (message["text"], message["author_name"], message["pinned"]) == ("hi", "Bot", True)
    assert message["sent_at"] == "1970-01-01T00:00:00.500+00:00"
