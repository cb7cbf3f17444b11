import time


def test_scheduled_messages_are_listed_in_pages_and_deleted(bot, room, channel):
    when = int(time.time()) + 3600
    made = [
        bot.slack("chat.scheduleMessage", channel=channel, text=f"*{n}*", post_at=when + n)
        for n in range(3)
    ]
    assert made[0]["post_at"] == when
    first = bot.slack("chat.scheduledMessages.list", channel=channel, limit=2)
    rest = bot.slack(
        "chat.scheduledMessages.list", cursor=first["response_metadata"]["next_cursor"]
    )
    listed = first["scheduled_messages"] + rest["scheduled_messages"]
    assert [one["text"] for one in listed] == ["*0*", "*1*", "*2*"]
    assert len(bot.slack("chat.scheduledMessages.list", latest=when)["scheduled_messages"]) == 1

    one = {"channel": channel, "scheduled_message_id": made[1]["scheduled_message_id"]}
    bot.slack("chat.deleteScheduledMessage", **one)
    assert bot.error("chat.deleteScheduledMessage", **one) == "invalid_scheduled_message_id"
    assert [one["text"] for one in bot.get("/delayed")["delayed"]] == ["**0**", "**2**"]


def test_a_time_that_cannot_be_kept(bot, channel):
    times = {
        1_600_000_000: "time_in_past",
        9_000_000_000: "time_too_far",
        "soonish": "invalid_time",
    }
    for post_at, word in times.items():
        assert bot.error("chat.scheduleMessage", channel=channel, text="a", post_at=post_at) == word
