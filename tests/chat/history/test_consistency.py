from random import Random

import pytest

from chat.history import consistency
from chat.history.consistency import accept_list, first_fault
from chat.history.trim import trim
from chat.storage import keys
from chat.storage.client import redis
from tests.chat.history.mirror import change_something
from tests.delayed.schedule import upload


@pytest.fixture
def busy(anna, boris, chat):
    """It has a member in every index."""
    anna.say(chat, "root")
    boris.say(chat, f"@{anna.username}", reply_to=1, files=[upload(boris, chat)["id"]])
    anna.say(chat, "in the thread", thread=1)
    anna.say(chat, "there and here", thread=1, also_to_chat=True)
    anna.put(f"/chats/{chat}/messages/2/pin")
    anna.delete(f"/chats/{chat}/messages/{anna.say(chat, 'regretted', thread=1)['seq']}")
    return keys.chat(chat)


@pytest.mark.usefixtures("any_redis", "busy")
def test_what_the_product_writes_agrees_after_every_trim(chat):
    for below in range(1, 8):
        trim(chat, below)
        assert first_fault(chat) is None


def test_writes_and_prunes_during_the_check_are_no_fault(anna, chat, monkeypatch):
    chance, stored = Random(3), consistency.stored_records
    for _ in range(40):
        anna.say(chat, "@channel")

    def change_and_read(*call):
        change_something(chance, [chat])
        seq = anna.say(chat, "@channel")["seq"]
        anna.client.delete(f"/api/v1/chats/{chat}/messages/{chance.randint(1, seq)}")
        return stored(*call)

    monkeypatch.setattr(consistency, "BATCH", 3)
    monkeypatch.setattr(consistency, "stored_records", change_and_read)
    assert [first_fault(chat) for _ in range(3)] == [None] * 3


def run(first, last):
    return bytes(4) + last.to_bytes(6) + first.to_bytes(6)


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        (["DEL", "pins"], "`pins` lacks message 2"),
        (["DEL", "mentions"], "`mentions` lacks message 2"),
        (["DEL", "files"], "`files` lacks message 2"),
        (["DEL", "quiet"], "`quiet` lacks message 3"),
        (["DEL", "threads"], "`threads` lacks message 3"),
        (["DEL", "outside_main"], "`outside_main` lacks message 3"),
        (["ZADD", "replies", 4, ":2"], "`replies` lacks message 2"),
        (["ZADD", "replies", 1, ":4"], "`replies` wrongly lists message 4"),
        (["ZADD", "quiet", 1, ":1"], "`quiet` wrongly lists message 1"),
        (["ZADD", "pins", 99, ":99"], "`pins` wrongly lists message 99"),
        (["ZADD", "outside_main", 0, run(1, 1)], "`outside_main` wrongly lists message 1"),
        (["RPOP", "history"], "it ends at message 4, but 5 was written last"),
        (["HSET", "meta", "first", 3], "it ends at message 7, but 5 was written last"),
        (["HSET", "meta", "time", 1], "is not the one that was written last"),
        (["HSET", "read", 1, 99], "somebody has read 99"),
    ],
)
def test_a_fault_is_named_until_the_list_is_accepted(chat, busy, command, fault):
    redis().execute_command(command[0], getattr(busy, command[1]), *command[2:])
    assert fault in first_fault(chat)
    accept_list(chat)
    assert first_fault(chat) is None


def test_a_message_that_came_back_is_still_noticed_after_later_ones(anna, chat):
    anna.say(chat, "torn")
    redis().rpush(keys.chat(chat).history, redis().lindex(keys.chat(chat).history, -1))
    anna.say(chat, "later")
    assert first_fault(chat) == "it ends at message 3, but 2 was written last"


def test_records_that_cannot_be_right(chat, busy):
    root = redis().lindex(busy.history, 0)
    redis().lset(busy.history, 0, root[:2] + (2**50).to_bytes(8) + root[10:])
    assert first_fault(chat) == "message 2 is older than the one before it"
    redis().lset(busy.history, 0, root[:-2])
    assert first_fault(chat).startswith("it cannot be read")
    redis().set(busy.history, "something else")
    assert first_fault(chat) == "a key has the wrong type"
