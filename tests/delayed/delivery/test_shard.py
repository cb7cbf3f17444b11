from threading import Event
from unittest.mock import Mock

import pytest
from redis import RedisError, ResponseError

from chat.models import Block, User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script
from delayed.delivery.runs import Run
from delayed.delivery.shard import ShardDelivery
from delayed.delivery.tally import Tally
from delayed.store import sending
from delayed.store.keys import shard_of_chat
from tests.delayed.schedule import deliver, listed, plant, run_once, schedule, texts_in
from tests.people import channel_of, direct_of


def set_active(caller, active):
    user = User.objects.get(pk=caller.id)
    user.is_active = active
    user.save()


@pytest.mark.parametrize("how", ["leaves", "is removed", "is deactivated"])
def test_an_author_who_lost_access_finds_the_message_failed(anna, boris, chat, how):
    plant(anna, chat, "hers")
    plant(boris, chat, "his")
    if how == "is deactivated":
        set_active(anna, False)
    else:
        (anna if how == "leaves" else boris).delete(f"/chats/{chat}/members/anna")
    tally = deliver()
    assert (tally.delivered, tally.failed, texts_in(chat)) == (1, 1, ["his"])
    set_active(anna, True)
    (failed,) = listed(anna)
    assert (failed["status"], failed["text"]) == ("failed", "hers")
    assert failed["failure"]["code"] == "no_access"


def test_a_block_or_an_archived_chat_stops_a_message(anna, boris, chat):
    for chat_id in (chat, direct_of(anna, boris)):
        plant(anna, chat_id)
    Block.objects.create(blocker=boris.user, blocked=anna.user)
    boris.patch(f"/chats/{chat}", {"archived": True})
    assert deliver().delivered == 0
    assert [one["failure"]["code"] for one in listed(anna)] == ["read_only"] * 2


def test_a_failed_message_can_be_retried_or_moved_once_access_is_back(anna, chat):
    retried, moved = (f"/delayed/{plant(anna, chat, text).id}" for text in ("retried", "moved"))
    anna.delete(f"/chats/{chat}/members/anna")
    deliver()
    anna.post(f"{retried}/send", status=403)
    anna.post(f"/chats/{chat}/members", {"username": "anna"})
    assert (deliver().delivered, anna.get("/delayed/counts")["failed"]) == (0, 2)

    anna.post(f"{retried}/send")
    assert anna.patch(moved, {"send_at": "in 1 hour"})["status"] == "pending"
    assert (texts_in(chat), anna.get("/delayed/counts")) == (["retried"], {"total": 1, "failed": 0})


def test_a_lost_access_set_is_rebuilt(anna, chat):
    plant(anna, chat)
    redis().delete(keys.chat(chat).access)
    assert (deliver().failed, texts_in(chat)) == (0, ["due"])


def test_with_mysql_down_delivery_goes_on_and_the_rest_catches_up(
    commands, monkeypatch, anna, chat
):
    monkeypatch.setattr(sending, "BATCH", 2)
    lost_access = channel_of(anna, id=chat + keys.SHARDS)
    for text in "abc":
        plant(anna, lost_access, text, ahead=-1000)
    plant(anna, chat)
    redis().delete(keys.chat(lost_access).access)
    run = Run(Event())
    with commands.down("mysql"):
        run.once()
    assert (run.tally.delivered, run.tally.failed, run.tally.archived) == (1, 0, 0)
    assert "MySQL" in run.tally.archive_error
    run.once()
    assert (texts_in(lost_access), run.tally.archived) == (["a", "b", "c"], 4)
    assert run.tally.archive_error is None


def test_with_redis_full_delivery_and_cancelling_work(anna, chat):
    plant(anna, chat, "single")
    plant(anna, chat, "series", repeat="FREQ=DAILY")
    cancelled = schedule(anna, chat)
    redis().config_set("maxmemory", 1)
    try:
        assert schedule(anna, chat, status=503)["error"]["code"] == "storage_full"
        anna.delete(f"/delayed/{cancelled['id']}")
        assert run_once().archived == 2
    finally:
        redis().config_set("maxmemory", 0)
    assert texts_in(chat) == ["single", "series"]


def test_damaged_entries_are_set_aside_and_reported(anna, chat, caplog):
    shard = shard_of_chat(chat)
    damaged = plant(anna, chat, ahead=-9)
    redis().hset(shard.entries, damaged.id, b"\x01\x00\x00\x00\x01junk")
    redis().zadd(shard.schedule, {b"no content \xff": 1})
    plant(anna, chat, "sound")
    assert (deliver().damaged, texts_in(chat)) == (2, ["sound"])
    assert f"{damaged.id} is damaged" in caplog.text
    assert deliver().damaged == 0

    assert listed(anna)[0]["failure"]["code"] == "damaged"
    anna.post(f"/delayed/{damaged.id}/send", status=400)
    anna.delete(f"/delayed/{damaged.id}")
    assert redis().exists(shard.entries, shard.damaged, shard.authors) == 0


def test_a_damaged_chat_does_not_block_its_shard(anna, chat):
    broken = channel_of(anna, id=chat + keys.SHARDS)
    plant(anna, broken)
    plant(anna, chat)
    redis().set(keys.chat(broken).history, "not a list")
    assert (deliver().failed, texts_in(chat)) == (1, ["due"])
    assert listed(anna)[0]["failure"]["code"] == "chat_damaged"


@pytest.mark.parametrize("fault", ["return nil + 1", "return redis.call('LLEN', KEYS[1])"])
def test_a_scripts_own_error_is_raised_and_its_message_stays_pending(
    anna, chat, monkeypatch, tmp_path, fault
):
    plant(anna, chat)
    (tmp_path / "faulty.lua").write_text(fault)
    with monkeypatch.context() as faulty:
        faulty.setattr(sending, "DELIVER", Script(str(tmp_path / "faulty.lua"), "write"))
        with pytest.raises(ResponseError):
            deliver()
    assert listed(anna)[0]["status"] == "pending"
    assert (deliver().delivered, texts_in(chat)) == (1, ["due"])


@pytest.fixture
def shard(chat, monkeypatch):
    """One whose batches hold two entries."""
    monkeypatch.setattr(sending, "BATCH", 2)
    return ShardDelivery(shard_of_chat(chat), Tally())


def drain(shard):
    while shard.deliver_batch():
        pass


def test_what_is_edited_or_cancelled_once_read_goes_as_it_now_is(anna, chat, shard, monkeypatch):
    edited, cancelled = plant(anna, chat, "old"), plant(anna, chat, "cancelled")
    for text in "abc":
        plant(anna, chat, text)
    read_before = sending.read_due(shard.keys)
    anna.patch(f"/delayed/{edited.id}", {"text": "new"})
    anna.delete(f"/delayed/{cancelled.id}")
    with monkeypatch.context() as slow:
        slow.setattr(sending, "read_due", lambda *_: read_before)
        assert shard.deliver_batch()
    drain(shard)
    assert texts_in(chat) == ["new", *"abc"]


def test_a_new_first_entry_goes_ahead_of_what_is_left_of_a_backlog(anna, chat, shard):
    for text in "abc":
        plant(anna, chat, text)
    assert shard.deliver_batch()
    plant(anna, chat, "earlier", ahead=-60_000)
    drain(shard)
    assert texts_in(chat) == ["a", "b", "earlier", "c"]


def test_a_backlog_keeps_each_chats_order(anna, chat, shard):
    other = channel_of(anna, id=chat + keys.SHARDS)
    for text in "abc":
        plant(anna, other, text)
        plant(anna, chat, text)
    assert [shard.deliver_batch(), shard.deliver_batch()] == [True, True]
    assert texts_in(other) == texts_in(chat) == ["a", "b"]
    drain(shard)
    assert texts_in(other) == texts_in(chat) == [*"abc"]


@pytest.mark.parametrize("step", ["read_due", "send"])
def test_nothing_overtakes_a_batch_that_met_an_outage(anna, chat, shard, monkeypatch, step):
    for text in "abcdef":
        plant(anna, chat, text)
    assert shard.deliver_batch()
    with monkeypatch.context() as outage:
        outage.setattr(sending, step, Mock(side_effect=RedisError))
        with pytest.raises(RedisError):
            shard.deliver_batch()
    drain(shard)
    assert texts_in(chat) == [*"abcdef"]
