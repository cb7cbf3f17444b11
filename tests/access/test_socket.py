"""Crosses every live event with every role, on a real server."""

import re

import httpx
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from chat.storage import events
from chat.storage.clock import now_ms
from integrations.interactions import ephemeral
from integrations.interactions.origin import Origin
from tests.access.scene import ROLES, Cast, Scene
from tests.access.table import MEMBERS

BOTH = {"owner", "member"}
# Who hears each event when the member, or the system, acts in the channel.
HEARD_BY = {
    "message": BOTH,
    "message_changed": BOTH,
    "trimmed": BOTH,
    "resync": BOTH,
    "typing": BOTH,
    "vk_typing": BOTH,
    "vk_desk_changed": BOTH,
    "chat_changed": BOTH,
    "retention_changed": BOTH,
    "read": {"member"},
    "unread_changed": {"member"},
    "saved_changed": {"member"},
    "delayed_changed": {"member"},
    "ephemeral": {"member"},
    "joined": {"member"},
    "left": {"member"},
}
ABOUT_NO_CHAT = {"notification", "push_tested", "ready", "ping", "sidebar_changed", "bot_asked"}


def act(scene):
    member, owner, chat = scene.cast.member, scene.cast.owner, f"/chats/{scene.chat}"
    seq = member.say(scene.chat, scene.text)["seq"]
    member.put(f"{chat}/messages/{seq}/pin")
    member.say(scene.chat, "reply", thread=seq)
    member.put(f"{chat}/messages/{seq}/save")
    member.post(f"{chat}/typing")
    member.post(f"/chats/{scene.vk_chat}/vk/conversations/1/typing", {})
    member.post(f"{chat}/read", {"seq": owner.say(scene.chat, "hello")["seq"]})
    to_member = Origin(bot_id=owner.id, user_id=member.id, chat_id=scene.chat)
    ephemeral.show(to_member, Body(text=scene.text))
    member.delete(f"/delayed/{scene.delayed}")
    owner.patch(chat, {"topic": "new"})
    load(scene.chat, [Record(Kind.TEXT, now_ms(), 0, Body(text="imported"))])
    trim(scene.chat, 2)
    owner.put(f"{chat}/retention/hold")
    owner.delete(f"{chat}/retention/hold")
    owner.delete(f"{chat}/members/{member.username}")
    owner.post(f"{chat}/members", {"username": member.username})


def test_each_event_reaches_only_those_whom_the_table_names(listen):
    cast = Cast()
    # Connected before the ex-member is removed, as an open tab would be.
    people = {role: getattr(cast, role) for role in ROLES if MEMBERS[role] != 401}
    sockets = {role: listen(person) for role, person in people.items()}

    def drain():
        """All events share one Redis channel, so a marker arrives after everything before it."""
        for person in people.values():
            events.tell_user(person.id, {"type": "marker"})
        return {role: socket.until("marker")[:-1] for role, socket in sockets.items()}

    scene = Scene(cast)
    drain()
    act(scene)
    heard_by = {}
    for role, heard in drain().items():
        for event in heard:
            if "chat_id" in event:
                heard_by.setdefault(event["type"], set()).add(role)
    assert heard_by == HEARD_BY


@pytest.mark.parametrize("role", ["deactivated", "anonymous"])
def test_without_an_account_there_is_no_socket(listen, server, role):
    person = getattr(Cast(), role)
    cookie = person.browser.cookies.output(attrs=[], header="").strip()
    for headers in ({"Origin": server.url, "Cookie": cookie}, {"Accept": "*/*"} | person.headers):
        with pytest.raises((ConnectionClosed, InvalidStatus)):
            listen(headers=headers)


def test_the_table_misses_no_event():
    named = set()
    for app in settings.INSTALLED_APPS:
        for source in (settings.BASE_DIR / app).rglob("*.py"):
            code = source.read_text()
            if source.parent.name == "live" or re.search(r"tell_(chat|user)", code):
                named.update(re.findall(r'"type": "(\w+)"', code))
        for script in (settings.BASE_DIR / app).rglob("*.lua"):
            named.update(re.findall(r'"type":"(\w+)"', script.read_text()))
    assert named - ABOUT_NO_CHAT == set(HEARD_BY)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_the_real_server_keeps_to_the_table(server, method):
    scene = Scene(Cast())
    url = f"{server.url}/api/v1/chats/{scene.chat}/messages"
    with httpx.Client(trust_env=False, timeout=20) as client:
        statuses = {
            role: client.request(
                method, url, json={"text": "hi"}, headers=getattr(scene.cast, role).headers
            ).status_code
            for role in ROLES
        }
    assert statuses == MEMBERS
