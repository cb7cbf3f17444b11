import gzip
import json

import pytest
from django.core.management import CommandError

from chat.models import Chat
from retention.archive import write
from tests.people import channel_of
from tests.retention.chats import fill, person, prune, retention, run, send_picture, stored
from tests.retention.strategies import DAY, age, count


def restore(*args):
    return json.loads(run("restore_history", "--json", *args))["restored"]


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


def test_messages_that_had_expired_are_served_again(tmp_path):
    anna = person(age(DAY))
    chat = fill(channel_of(anna), ages=[3 * DAY, 2 * DAY, 0])
    prune("--archive-to", tmp_path)

    restore(tmp_path)

    assert anna.texts(chat)[:3] == ["message 1", "message 2", "message 3"]


def test_it_can_be_done_in_steps_and_repeated(anna, chat, tmp_path):
    assert restore(max(tmp_path.iterdir())) == 2
    assert restore(tmp_path, "--chat", chat) == 4
    assert restore(tmp_path) == 0

    assert anna.texts(chat)[:7] == [f"message {seq}" for seq in range(1, 8)]


def test_a_gap_is_named(chat, tmp_path):
    sorted(tmp_path.iterdir())[1].unlink()

    with pytest.raises(CommandError, match="messages 3 to 4"):
        restore(tmp_path)

    assert stored(chat) == 1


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
