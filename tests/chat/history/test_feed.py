from contextlib import suppress
from random import Random

import pytest

from chat.history import feed
from chat.history.append import append
from chat.history.feed import Change
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from chat.storage import keys
from chat.storage.client import redis
from tests.chat.history.mirror import Killed, Mirror, change_something
from tests.delayed.schedule import deliver, plant

pytestmark = pytest.mark.usefixtures("any_redis")

CHAT_IDS = [1, 2, 3, 1 + keys.SHARDS]


def test_each_change_is_one_entry_without_text(anna, chat):
    mirror, changes = Mirror([chat]), []
    mirror.follow_to_the_end()
    mirror.apply = lambda shard, new: changes.extend(new)

    anna.say(chat, "secret")
    anna.patch(f"/chats/{chat}/messages/1", {"text": "secret too"})
    load(chat, [Record(Kind.TEXT, 0, 0, Body(text="secret"))] * 3)
    for _ in range(2):
        plant(anna, chat, "secret")
    deliver()
    anna.delete(f"/chats/{chat}/messages/5")
    trim(chat, 3)
    mirror.follow_to_the_end()

    assert changes == [
        Change(chat, "sent", range(1, 2)),
        Change(chat, "changed", range(1, 2), "edited"),
        Change(chat, "loaded", range(2, 5)),
        Change(chat, "sent", range(5, 7)),
        Change(chat, "changed", range(5, 6), "deleted"),
        Change(chat, "removed", range(1, 3)),
    ]
    assert "secret" not in str(redis().xrange(keys.feed(keys.shard_of(chat))))


@pytest.mark.parametrize("seed", range(3))
def test_a_follower_that_is_killed_at_random_ends_right(seed, monkeypatch):
    monkeypatch.setattr(feed, "BATCH", 3)
    chance = Random(seed)
    mirror = Mirror(CHAT_IDS)
    mirror.follow_to_the_end()
    mirror.is_killed = lambda: chance.random() < 0.1

    for _ in range(150):
        change_something(chance, CHAT_IDS)
        if chance.random() < 0.3:
            with suppress(Killed):
                feed.follow(mirror)
    mirror.follow_to_the_end()

    assert mirror.texts and mirror.is_right()
    assert len(mirror.caught_up) == keys.SHARDS, "It read whole lists only at its first start."


def test_a_follower_that_stood_still_while_the_feed_wrapped_catches_up():
    chance = Random(0)
    mirror = Mirror(CHAT_IDS)
    mirror.follow_to_the_end()
    mirror.caught_up.clear()

    for _ in range(40):
        change_something(chance, CHAT_IDS)
    for _ in range(4200):
        append(1, Body(text="more"))
    mirror.follow_to_the_end()

    assert redis().xlen(keys.feed(1)) < 4200
    assert mirror.is_right() and mirror.caught_up == [1]


def test_a_follower_forgets_what_a_failover_lost():
    append(1, Body(text="replicated"))
    shard_keys = [key for key in keys.chat(1) if redis().exists(key)]
    replica = {key: redis().dump(key) for key in shard_keys}
    append(1, Body(text="lost"))
    append(1, Body(text="lost too"))
    mirror = Mirror([1])
    mirror.follow_to_the_end()

    for key, value in replica.items():
        redis().restore(key, 0, value, replace=True)
    append(1, Body(text="in its place"))
    mirror.follow_to_the_end()

    assert mirror.texts == {(1, 1): "replicated", (1, 2): "in its place"}
