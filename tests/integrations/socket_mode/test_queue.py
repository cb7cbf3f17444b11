import pytest

from chat.history import feed
from chat.history.trim import trim
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from integrations.socket_mode import queue
from integrations.socket_mode.envelopes import envelope_of
from integrations.socket_mode.follower import BotFollower
from tests.fixtures.waiting import wait_until
from tests.people import channel_of, direct_of


def follow(bot):
    while feed.follow(BotFollower(bot.id)):
        pass


def due(bot):
    follow(bot)
    return [(one.event.type, one.event.seq) for one in queue.take(bot.id)]


@pytest.fixture(autouse=True)
def _connected_before(bot, room, monkeypatch):
    monkeypatch.setattr(queue, "WAITS_MS", (600_000,))
    follow(bot)


def test_two_connections_queue_an_event_once(anna, bot, room):
    anna.say(room, "hello")
    slower = BotFollower(bot.id)
    follow(bot)
    feed.follow(slower)
    assert due(bot) == [("sent", 1)]
    assert due(bot) == []


def test_an_event_that_is_never_acknowledged_is_given_up(anna, bot, room, monkeypatch):
    monkeypatch.setattr(queue, "WAITS_MS", (0, 0))
    anna.say(room, "of no interest")
    follow(bot)
    assert [one.tries for _ in range(5) for one in queue.take(bot.id)] == [0, 1, 2]
    assert not redis().exists(keys.of_user(bot.id, "slack:events"))


def test_an_event_comes_until_it_is_acknowledged_or_too_old(anna, bot, room, monkeypatch):
    monkeypatch.setattr(queue, "WAITS_MS", (0,) * 5000)
    anna.say(room, "one"), anna.say(room, "two")
    follow(bot)
    queue.forget(bot.id, queue.take(bot.id)[0].id)
    (again,) = queue.take(bot.id)
    assert (again.event.seq, again.tries) == (2, 1)
    monkeypatch.setattr(queue, "KEPT_SECONDS", 1)
    wait_until(lambda: not queue.take(bot.id))


def test_only_the_newest_are_kept(anna, bot, room, monkeypatch):
    monkeypatch.setattr(queue, "MOST_KEPT", 2)
    for text in "abc":
        anna.say(room, text)
        follow(bot)
    assert due(bot) == [("sent", 2), ("sent", 3)]


def test_what_is_gone_or_closed_to_the_bot_is_not_sent(anna, bot, room):
    for text in ("pruned secret", "deleted secret", "kept"):
        anna.say(room, text)
    follow(bot)
    assert b"secret" not in b"".join(redis().hvals(keys.of_user(bot.id, "slack:events")))
    taken = queue.take(bot.id)
    anna.delete(f"/chats/{room}/messages/2")
    trim(room, 2)
    assert [bool(envelope_of(bot.id, one, "")) for one in taken] == [False, False, True]
    anna.delete(f"/chats/{room}/members/robot")
    assert envelope_of(bot.id, taken[2], "") is None


def test_messages_are_found_in_the_lists_when_the_feed_has_lost_them(anna, bot, room):
    anna.say(room, "heard")
    assert due(bot) == [("sent", 1)]
    heard_at = now_ms()
    wait_until(lambda: now_ms() > heard_at)
    anna.say(room, "missed, @robot")
    feed.restart()
    assert due(bot) == [("sent", 2), ("mentioned", 2)]


def test_only_its_own_name_in_a_channel_is_a_mention(anna, bot, room):
    anna.post("/mention-groups", {"name": "helpers", "members": ["robot"]})
    assert bot.id in anna.say(room, "@channel @helpers `@robot`")["mentions"]
    anna.say(direct_of(anna, bot), "@robot")
    assert "mentioned" not in dict(due(bot))


def test_what_was_said_before_it_joined_is_no_news(anna, bot):
    other = channel_of(anna)
    anna.say(other, "before")
    anna.post(f"/chats/{other}/members", {"username": "robot"})
    assert due(bot) == [("joined", 0)]
