from urllib.parse import quote

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.integrations.bots import Bot, user_id
from tests.integrations.sockets import BotSocket, socket_url
from tests.people import Caller, channel_of


def test_a_bot_hears_what_happens_in_its_chats_alone(anna, boris, bot, room, channel, open_socket):
    socket, message = open_socket(bot), f"/chats/{room}/messages/1"
    anna.say(channel_of(anna), "elsewhere, @robot")
    anna.say(room, "**hi** @robot")
    said, mention = socket.event(), socket.event()
    common = {"text": f"*hi* <@{bot.slack_id}>", "user": user_id(anna), "channel": channel}
    assert said.items() >= (common | {"type": "message", "channel_type": "channel"}).items()
    assert mention.items() >= (common | {"type": "app_mention", "ts": said["ts"]}).items()

    anna.patch(message, {"text": "bye"})
    edit = socket.event()
    assert (edit["subtype"], edit["message"]["text"]) == ("message_changed", "bye")
    anna.put(f"{message}/pin")
    anna.put(f"{message}/reactions/{quote('🎉')}")
    reaction = socket.event()
    assert (reaction["type"], reaction["reaction"]) == ("reaction_added", "tada")
    assert reaction["item"] == {"type": "message", "channel": channel, "ts": said["ts"]}
    anna.delete(message)
    assert (
        socket.event().items() >= {"subtype": "message_deleted", "deleted_ts": said["ts"]}.items()
    )
    anna.post(f"/chats/{room}/members", {"username": "boris"})
    joined = {"type": "member_joined_channel", "user": user_id(boris), "channel": channel}
    assert socket.event().items() >= joined.items()


def test_an_event_goes_again_to_another_process_on_a_cluster(on_cluster, commands):
    anna, bot = Caller(), Bot()
    room, (one, other) = channel_of(anna, bot), (commands.web(), commands.web())
    socket = BotSocket(one, bot)
    anna.say(room, "first")
    unacknowledged = socket.envelope()
    one.kill_all()
    anna.say(room, "while away")

    socket = BotSocket(other, bot)
    heard = {
        each["payload"]["event"]["text"]: each for each in (socket.envelope(), socket.envelope())
    }
    socket.connection.close()
    assert heard["first"]["payload"]["event_id"] == unacknowledged["payload"]["event_id"]
    assert heard["first"]["retry_attempt"] >= 1 and heard["while away"]["retry_attempt"] == 0


def test_an_address_works_once(server, bot):
    url = socket_url(server, bot)
    with connect(url), pytest.raises(InvalidStatus), connect(url):
        pass


def test_junk_is_ignored_and_a_revoked_token_ends_the_socket(anna, bot, room, open_socket):
    socket = open_socket(bot)
    for junk in ("", "[]", '{"envelope_id": 1}', '{"envelope_id": "\\ud800"}', b"\xff", "[" * 5000):
        socket.connection.send(junk)
    anna.say(room, "still there")
    assert socket.event()["text"] == "still there"
    bot.user.tokens.all().delete()
    with pytest.raises(ConnectionClosed):
        socket.event()
