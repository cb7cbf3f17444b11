import pytest


@pytest.fixture
def item(anna, bot, room, channel):
    anna.say(room, "hello")
    return {"channel": channel, "timestamp": bot.history(channel)[0]["ts"]}


def test_reactions_go_by_slacks_names(anna, bot, room, item):
    bot.slack("reactions.add", **item, name="thumbsup")
    assert anna.read(room)["messages"][0]["reactions"] == {"👍": ["robot"]}
    assert bot.error("reactions.add", **item, name="+1") == "already_reacted"
    assert bot.error("reactions.add", **item, name="no_such") == "invalid_name"
    given = [{"name": "+1", "users": [bot.slack_id], "count": 1}]
    assert bot.slack("reactions.get", **item)["message"]["reactions"] == given
    first = bot.slack("reactions.list", limit=1)
    assert [one["message"]["text"] for one in first["items"]] == ["hello"]
    cursor = first["response_metadata"]["next_cursor"]
    assert bot.slack("reactions.list", cursor=cursor)["items"] == []
    bot.slack("reactions.remove", **item, name="+1")
    assert bot.error("reactions.remove", **item, name="+1") == "no_reaction"


def test_pins(bot, channel, item):
    bot.slack("pins.add", **item)
    assert bot.error("pins.add", **item) == "already_pinned"
    (pinned,) = bot.slack("pins.list", channel=channel)["items"]
    assert pinned["message"]["pinned_to"] == [channel]
    bot.slack("pins.remove", **item)
    assert bot.slack("pins.list", channel=channel)["items"] == []
