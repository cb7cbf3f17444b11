from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest.mock import Mock

import pytest
from redis import RedisError

from chat.models import Block, User
from chat.storage import keys
from chat.storage.client import redis
from delayed.delivery.courier import Courier
from delayed.delivery.runs import Run
from delayed.delivery.tally import Tally
from delayed.store import sending
from delayed.store.keys import shelf_of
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
    shelf = shelf_of(chat)
    damaged = plant(anna, chat, ahead=-9)
    redis().hset(shelf.entries, damaged.id, b"\x01\x00\x00\x00\x01junk")
    redis().zadd(shelf.schedule, {b"no content \xff": 1})
    plant(anna, chat, "sound")
    assert (deliver().damaged, texts_in(chat)) == (2, ["sound"])
    assert f"{damaged.id} is damaged" in caplog.text
    assert deliver().damaged == 0

    assert listed(anna)[0]["failure"]["code"] == "damaged"
    anna.post(f"/delayed/{damaged.id}/send", status=400)
    anna.delete(f"/delayed/{damaged.id}")
    assert redis().exists(shelf.entries, shelf.damaged, shelf.authors) == 0


def test_a_damaged_chat_does_not_block_its_shard(anna, chat):
    broken = channel_of(anna, id=chat + keys.SHARDS)
    plant(anna, broken)
    plant(anna, chat)
    redis().set(keys.chat(broken).history, "not a list")
    assert (deliver().failed, texts_in(chat)) == (1, ["due"])
    assert listed(anna)[0]["failure"]["code"] == "chat_damaged"


@pytest.fixture
def courier(chat, monkeypatch):
    """One whose every visit packs two entries for the next."""
    monkeypatch.setattr(sending, "BATCH", 2)
    with ThreadPoolExecutor(1) as packer:
        yield Courier(keys.shard_of(chat), Tally(), packer)


def test_what_is_edited_or_cancelled_once_packed_goes_as_it_now_is(anna, chat, courier):
    edited, cancelled = plant(anna, chat, "old"), plant(anna, chat, "cancelled")
    for text in "abc":
        plant(anna, chat, text)
    assert courier.visit()
    anna.patch(f"/delayed/{edited.id}", {"text": "new"})
    anna.delete(f"/delayed/{cancelled.id}")
    while courier.visit():
        pass
    assert texts_in(chat) == ["new", *"abc"]


def test_a_woken_courier_lets_a_new_first_entry_go_first(anna, chat, courier):
    for text in "abc":
        plant(anna, chat, text)
    assert courier.visit()
    plant(anna, chat, "earlier", ahead=-60_000)
    courier.start_over()
    while courier.visit():
        pass
    assert texts_in(chat) == ["earlier", *"abc"]


def test_a_backlog_goes_chat_by_chat_and_keeps_each_order(anna, chat, courier):
    other = channel_of(anna, id=chat + keys.SHARDS)
    for text in "abc":
        plant(anna, other, text)
        plant(anna, chat, text)
    assert [courier.visit(), courier.visit()] == [True, True]
    assert (texts_in(other), texts_in(chat)) == (["a", "b"], [])
    while courier.visit():
        pass
    assert texts_in(other) == texts_in(chat) == [*"abc"]


@pytest.mark.parametrize("step", ["read_stored", "DELIVER"])
def test_nothing_overtakes_a_batch_that_met_an_outage(anna, chat, courier, monkeypatch, step):
    for text in "abcdef":
        plant(anna, chat, text)
    assert courier.visit()
    with monkeypatch.context() as outage:
        outage.setattr(sending, step, Mock(side_effect=RedisError))
        with pytest.raises(RedisError):
            courier.visit()
    while courier.visit():
        pass
    assert texts_in(chat) == [*"abcdef"]
