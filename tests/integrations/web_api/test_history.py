from chat.history.load import load
from chat.history.record import Body, Kind, Record
from integrations.slack import timestamps

START = 1_700_000_000


def fill(room, anna, seconds):
    records = [
        Record(Kind.TEXT, (START + second) * 1000, anna.id, Body(text=str(number)))
        for number, second in enumerate(seconds)
    ]
    load(room, records)


def texts(messages):
    return "".join(message["text"] for message in messages)


def test_bounds_are_messages_or_times(anna, bot, room, channel):
    fill(room, anna, [0, 10, 10, 10, 20])
    ts = [message["ts"] for message in bot.history(channel)][::-1]
    assert ts == sorted(set(ts))
    assert texts(bot.history(channel, oldest=ts[1], latest=ts[4])) == "32"
    assert texts(bot.history(channel, oldest=ts[1], latest=ts[3], inclusive=True)) == "321"
    assert texts(bot.history(channel, latest=ts[2], inclusive="1", limit=1)) == "2"
    assert texts(bot.history(channel, oldest=START + 5, latest=START + 15.5)) == "321"
    assert bot.error("conversations.history", channel=channel, oldest="x") == "invalid_ts_oldest"
    assert bot.error("conversations.history", channel=channel, cursor="x") == "invalid_cursor"


def test_with_oldest_alone_pages_go_forward(anna, bot, room, channel):
    fill(room, anna, range(5))
    window = {"channel": channel, "oldest": START + 0.5, "limit": 2}
    first = bot.slack("conversations.history", **window)
    cursor = first["response_metadata"]["next_cursor"]
    second = bot.slack("conversations.history", **window, cursor=cursor)
    assert [texts(page["messages"]) for page in (first, second)] == ["21", "43"]
    assert (first["has_more"], second["has_more"]) == (True, False)


def test_replies_follow_their_root_and_stay_out_of_history(anna, bot, room, channel):
    anna.say(room, "r")
    for text in "abc":
        anna.say(room, text, thread=1)
    (root,) = bot.history(channel)
    assert (root["reply_count"], root["thread_ts"]) == (3, root["ts"])
    thread = {"channel": channel, "ts": root["ts"]}
    first = bot.slack("conversations.replies", **thread, limit=2)
    cursor = first["response_metadata"]["next_cursor"]
    rest = bot.slack("conversations.replies", **thread, cursor=cursor)
    assert texts(first["messages"] + rest["messages"]) == "rabc"
    assert rest["messages"][0]["ts"] == root["latest_reply"]


def test_a_ts_is_found_among_more_seqs_than_its_digits_count(anna, bot, room, monkeypatch):
    monkeypatch.setattr(timestamps, "SEQS", 3)
    fill(room, anna, range(8))
    ts = timestamps.spell((START + 6) * 1000, 7)
    assert timestamps.find(bot.actor, room, ts).seq == 7
