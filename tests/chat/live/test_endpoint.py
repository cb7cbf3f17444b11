import httpx
import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chat.history.append import append
from chat.history.record import Body
from chat.history.trim import trim
from chat.storage import events, keys
from chat.storage.client import redis
from tests.people import channel_of, direct_of


def cookie_of(caller):
    client = Client()
    client.force_login(caller.user)
    return "; ".join(f"{name}={morsel.value}" for name, morsel in client.cookies.items())


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("no such event")
    return closed.value.rcvd.code


def test_every_change_arrives_with_the_next_revision(anna, boris, chat, listen):
    socket = listen(boris)

    sent = anna.say(chat, "one", client_id="k")
    assert socket.expect("message") == {
        "type": "message",
        "chat_id": chat,
        "revision": 1,
        "client_id": "k",
        "message": sent,
    }
    anna.say(chat, "two", reply_to=1)
    edited = anna.patch(f"/chats/{chat}/messages/1", {"text": "One"})
    changed = socket.expect("message_changed")
    assert (changed["revision"], changed["message"]) == (3, edited)
    trim(chat, 2)
    assert socket.next() == {"type": "trimmed", "chat_id": chat, "revision": 4, "first_seq": 2}


def test_a_new_name_is_announced_and_a_save_that_changes_none_is_not(anna, boris, listen):
    socket = listen(boris)

    anna.user.save()
    anna.patch("/me", {"display_name": "Anna Holm"})

    change = socket.expect("person_changed")
    assert (change["former_name"], change["person"]["name"]) == ("anna", "Anna Holm")


def test_a_status_is_announced_and_a_private_setting_is_not(anna, boris, listen):
    socket = listen(boris)

    boris.patch("/me/settings", {"theme": "dark"})
    anna.put("/me/status", {"text": "Lunch"})

    assert socket.expect("availability_changed")["user_id"] == anna.id


def test_the_first_message_of_a_new_chat_is_not_missed(anna, boris, listen):
    socket = listen(boris)

    anna.say(direct_of(anna, boris), "hi")

    seen = socket.until("message")
    assert (seen[0]["type"], seen[-1]["message"]["text"]) == ("joined", "hi")


def test_nothing_reaches_a_removed_member_or_an_outsider(anna, boris, clara, chat, listen):
    sockets = listen(boris), listen(clara)

    anna.say(chat, "before")
    anna.delete(f"/chats/{chat}/members/boris")
    anna.say(chat, "after")
    anna.post(f"/chats/{chat}/typing")
    for person in boris, clara:
        events.tell_user(person.id, {"type": "end"})

    his, hers = ([event["type"] for event in socket.until("end")] for socket in sockets)
    assert [kind for kind in his if kind != "chat_changed"] == ["message", "left", "end"]
    assert hers == ["end"]


def test_a_burst_arrives_whole_and_in_order(anna, chat, listen):
    socket = listen(anna)
    for number in range(2000):
        append(chat, Body(text=str(number)), author_id=anna.id)
    assert [socket.expect("message")["message"]["seq"] for _ in range(2000)] == [*range(1, 2001)]


def test_only_a_direct_chat_shows_how_far_the_other_has_read(anna, boris, chat, listen):
    direct = direct_of(anna, boris)
    socket = listen(anna)

    for chat_id in chat, direct:
        anna.say(chat_id, "hello")
        boris.post(f"/chats/{chat_id}/read", {"seq": 1})

    assert socket.expect("read") == {
        "type": "read",
        "chat_id": direct,
        "user_id": boris.id,
        "seq": 1,
    }


def test_typing_and_presence(anna, boris, chat, listen):
    socket = listen(anna)
    boris.post(f"/chats/{chat}/typing")

    assert socket.expect("typing")["name"] == "boris"
    members = boris.get(f"/chats/{chat}/members")["members"]
    assert {one["username"]: one["online"] for one in members} == {"anna": True, "boris": False}


def test_access_is_checked_again_after_events_may_have_been_lost(anna, boris, chat, listen):
    other = channel_of(anna, boris)
    socket = listen(boris)
    # A removal whose event is lost.
    boris.user.memberships.filter(chat=chat)._raw_delete("default")
    redis().srem(keys.chat(chat).access, f"r{boris.id}", f"w{boris.id}")

    redis().client_kill_filter(_type="pubsub")
    socket.expect("resync")
    anna.say(chat, "private")
    anna.say(other, "shared")

    assert socket.expect("message")["message"]["text"] == "shared"


@pytest.mark.parametrize("ending", ["token revoked", "deactivated"])
def test_a_socket_ends_with_its_credential(anna, listen, ending):
    socket = listen(anna)
    if ending == "token revoked":
        anna.user.tokens.all().delete()
    else:
        anna.user.is_active = False
        anna.user.save()
    assert close_code(socket) == 4401


def test_a_login_works_only_from_our_own_pages(anna, listen, server):
    cookie = cookie_of(anna)
    listen(headers={"Cookie": cookie, "Origin": server.url})

    for origin in (
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://["},
        {},
    ):
        with pytest.raises(InvalidStatus, match="403"):
            listen(headers={"Cookie": cookie, **origin})


def test_a_wrong_token_is_refused(anna, listen):
    with pytest.raises(InvalidStatus):
        listen(headers={"Authorization": f"Bearer tc_{anna.id}_{'0' * 48}"})


def test_two_servers_hold_one_conversation(anna, boris, chat, listen, server, commands):
    other = commands.web()
    sockets = listen(anna), listen(boris, on=other)

    for caller, through in (anna, other), (boris, server):
        url = f"{through.url}/api/v1/chats/{chat}/messages"
        httpx.post(url, json={"text": "hi"}, headers=caller.headers, timeout=20).raise_for_status()

    for socket in sockets:
        assert [socket.expect("message")["message"]["author"] for _ in "12"] == ["anna", "boris"]


def test_an_idle_socket_is_pinged_and_still_receives(anna, chat, listen):
    socket = listen(anna)

    assert socket.connection.recv(timeout=60) == '{"type":"ping"}'
    anna.say(chat, "still there?")
    assert socket.expect("message")["message"]["seq"] == 1
