from datetime import timedelta

import msgspec
import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from chat.accounts import guests
from chat.identity import people
from chat.models import AuditEntry, User
from chat.storage import keys
from chat.storage.client import redis
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in, with_password
from tests.chat.accounts.test_tokens import using
from tests.chat.live.conftest import listen
from tests.pages import Form, browser_of
from tests.people import Caller, channel_of

__all__ = ["listen"]


@pytest.fixture
def gleb():
    return with_password(Caller("gleb", is_guest=True))


@pytest.fixture
def project(anna, gleb):
    return channel_of(anna, gleb, title="project")


def from_now(**delta):
    return (timezone.now() + timedelta(**delta)).replace(microsecond=0)


def end(caller, when):
    """As time passing would, which no administrator's request can."""
    guests.restrict(None, User.objects.get(pk=caller.id), until=when)


def titles(caller):
    return sorted(chat["title"] for chat in caller.get("/chats")["chats"])


def test_an_invited_guest_is_in_the_invitations_channels_only(admin, anna):
    channel_of(anna, title="general", is_default=True)
    chosen, until = channel_of(anna, title="project", private=True), from_now(days=2)
    terms = {"guest": True, "guest_until": until.isoformat(), "channels": [chosen]}
    invitation = admin.post("/site/invitations", terms)
    assert invitation["expires_at"] == invitation["guest_until"]
    typed = {"username": "gleb", "password": PASSWORD, "invitation": invitation["invitation"]}
    client = using(Client().post("/api/v1/users", typed, "application/json").json())
    me = client.get("/api/v1/me").json()
    assert (me["guest"], me["guest_until"]) == (True, until.isoformat(timespec="milliseconds"))
    assert [chat["id"] for chat in client.get("/api/v1/chats").json()["chats"]] == [chosen]
    assert anna.get("/me")["guest"] is False


@pytest.mark.parametrize(
    ("terms", "status", "words"),
    [
        ({"channels": [1]}, 400, "Only a guest's"),
        ({"guest": True, "channels": [10**9]}, 404, "no channel"),
        ({"guest": True, "guest_until": "2001-01-01T00:00:00Z"}, 400, "in the future"),
        ({"guest": True, "guest_until": "9999-12-31T23:00:00-05:00"}, 400, "too far"),
        ({"guest": True, "guest_until": "2101-01-01T00:00:00"}, 400, "guest_until"),
    ],
)
def test_terms_that_make_no_sense_invite_nobody(admin, terms, status, words):
    assert words in admin.post("/site/invitations", terms, status)["error"]["message"]
    assert admin.get("/site/invitations")["invitations"] == []


def test_a_guest_knows_people_for_as_long_as_they_share_a_chat(anna, boris, gleb, project):
    def known():
        return [person["username"] for person in gleb.get("/users")["users"]]

    assert known() == ["anna", "gleb"]
    anna.post(f"/chats/{project}/members", {"username": "boris"})
    assert known() == ["anna", "boris", "gleb"]
    gleb.post("/chats", {"kind": "direct", "members": ["boris"]})
    anna.delete(f"/chats/{project}/members/gleb")
    assert known() == ["boris", "gleb"]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/chats", {"kind": "direct", "members": ["NAME"]}),
        ("POST", "/chats", {"kind": "group", "members": ["anna", "NAME"]}),
        ("POST", "/chats/CHAT/members", {"username": "NAME"}),
        ("DELETE", "/chats/CHAT/members/NAME", None),
        ("POST", "/chats/CHAT/commands", {"text": "/invite @NAME"}),
        ("PUT", "/me/blocks/NAME", None),
        ("POST", "/me/erase", {"current_password": PASSWORD, "hand_over_to": "NAME"}),
        ("GET", "/similar-chats?members=NAME", None),
        ("GET", "/search?q=hello+from:NAME", None),
        ("GET", "/search?q=hello+-from:NAME", None),
        ("GET", "/users?q=NAME", None),
    ],
)
def test_somebody_unknown_is_answered_like_nobody(gleb, project, method, path, body):
    Caller("boris", display_name="Orlov One")
    Caller("clara", display_name="Orlov Two")
    Caller("dina", display_name="Whole", is_active=False)
    Caller("emil", display_name="Entire")

    def answer(name):
        request = msgspec.json.encode([path, body]).decode().replace("CHAT", str(project))
        to, sent = msgspec.json.decode(request.replace("NAME", name))
        data = msgspec.json.encode(sent) if sent else ""
        response = gleb.client.generic(method, f"/api/v1{to}", data, "application/json")
        return response.status_code, response.text.replace(name, "NAME").replace(
            name.lower(), "NAME"
        )

    for name in ("boris", "Orlov", "dina", "Entire"):
        assert answer(name) == answer("qqqq"), name


def test_names_in_a_guests_message_tell_of_nothing_unknown(anna, boris, gleb, project):
    channel_of(boris, title="finance")
    boris.post("/mention-groups", {"name": "board", "members": ["boris"]})
    boris.post("/mention-groups", {"name": "team", "members": ["anna", "boris"]})
    text = "#finance #project @board @team @boris"
    assert anna.say(project, text)["html"].count('class="mention"') == 4
    sent = gleb.say(project, text)
    assert sent["html"].count('class="mention"') == 2 and sent["author_is_guest"]
    offered = gleb.get(f"/chats/{project}/completions?q=%23")["completions"]
    assert [one["text"] for one in offered] == ["#project"]
    (group,) = gleb.get("/mention-groups")["groups"]
    assert [person["username"] for person in group["members"]] == ["anna"]


def test_slacks_references_are_not_spelled_out_for_a_guest(boris, gleb, project):
    finance = channel_of(boris, title="finance")
    args = {"channel": "project", "text": f"<@U0TC{boris.id:08}> <#C0TC{finance:08}>"}
    assert gleb.client.post("/slack/api/chat.postMessage", args).json()["ok"]
    (text,) = gleb.texts(project)
    assert "boris" not in text and "finance" not in text


def test_a_guest_brings_nobody_in_and_runs_no_channel(anna, boris, gleb, project):
    other = channel_of(boris, gleb)
    refusal = gleb.post(f"/chats/{project}/members", {"username": "boris"}, 403)
    assert refusal["error"]["code"] == "guest"
    gleb.post("/chats", {"kind": "channel", "title": "mine"}, 403)
    for role in ("owner", "admin"):
        anna.patch(f"/chats/{project}/members/gleb", {"role": role}, 400)
    boris.delete(f"/chats/{other}/members/boris")
    assert gleb.get(f"/chats/{other}")["role"] == "member"
    boris.post(f"/chats/{other}/members", {"username": "boris"})
    assert boris.get(f"/chats/{other}")["role"] == "owner"


def test_a_member_becomes_a_guest_and_a_member_again(admin, anna, boris):
    general = channel_of(boris, anna, title="general", is_default=True)
    own, chosen = channel_of(anna, boris, title="own"), channel_of(boris, title="chosen")
    link = anna.post(f"/chats/{own}/invite-links", {})["token"]
    anna.post("/me/bots", {"username": "deploy"})
    bot = using(anna.post("/me/tokens", {"name": "ci", "bot": "deploy"}))

    admin.patch("/site/users/anna", {"guest": True, "add_to": [chosen], "remove_from": [general]})
    assert titles(anna) == ["chosen", "own"]
    anna.get(f"/chats/{general}", 404)
    assert [one.get(f"/chats/{own}")["role"] for one in (anna, boris)] == ["member", "owner"]
    admin.post(f"/invite-links/{link}/accept", status=404)
    admin.patch("/site/users/deploy", {"is_active": True}, 400)
    assert not is_logged_in(bot)

    admin.patch("/site/users/anna", {"guest": False})
    assert titles(anna) == ["chosen", "general", "own"] and is_logged_in(bot)
    assert "root" in [person["username"] for person in anna.get("/users")["users"]]
    trail = set(AuditEntry.objects.filter(by="root", target="anna").values_list("what", flat=True))
    assert {"Made a guest", "Made the guest a member"} <= trail


def test_no_administrator_and_no_bot_is_a_guest(admin, gleb):
    admin.post("/me/bots", {"username": "deploy"})
    for name in ("root", "deploy"):
        admin.patch(f"/site/users/{name}", {"guest": True}, 400)
    admin.patch("/site/users/gleb", {"is_staff": True}, 400)
    assert admin.patch("/site/users/gleb", {"guest": False, "is_staff": True})["is_staff"]
    assert admin.patch("/site/users/gleb", {"guest": True, "is_staff": False})["guest"]


def test_the_end_date_ends_logins_tokens_and_sockets_with_no_job_running(listen, gleb):
    browser, socket = logged_in(gleb), listen(gleb)
    end(gleb, timezone.now() + timedelta(seconds=1))
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("never")
    assert closed.value.rcvd.code == 4401
    assert not is_logged_in(browser) and not is_logged_in(gleb.client)
    browser.post("/login", {"username": "gleb", "password": PASSWORD})
    assert not is_logged_in(browser)


def test_an_end_date_can_be_put_off_and_taken_away(admin, gleb):
    key = keys.of_user(gleb.id, "credentials")
    for days in (1, 5, 2):
        until = from_now(days=days)
        admin.patch("/site/users/gleb", {"guest_until": until.isoformat()})
        assert redis().expiretime(key) == until.timestamp()
    admin.patch("/site/users/gleb", {"guest_until": None})
    assert redis().ttl(key) == -1 and gleb.get("/me")["guest"]


def test_delivery_deactivates_a_guest_whose_time_is_up(admin, anna, gleb, project):
    end(Caller("stays"), from_now(days=1))
    end(gleb, from_now(seconds=-1))
    call_command("deliver_delayed", "--once")
    assert list(User.objects.filter(is_active=False)) == [gleb.user]
    assert "has passed" in str(admin.patch("/site/users/gleb", {"is_active": True}, 400))
    later = from_now(days=1).isoformat()
    admin.patch("/site/users/gleb", {"is_active": True, "guest_until": later})
    assert gleb.texts(project) == []


def test_the_page_changes_only_the_boxes_that_were_changed(admin, anna, gleb, project):
    meanwhile = channel_of(anna, title="meanwhile")
    chosen = channel_of(anna, title="chosen")
    form = Form(browser_of(admin.user), "/settings/people/gleb/guest", "shown")
    anna.post(f"/chats/{meanwhile}/members", {"username": "gleb"})
    admin.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    assert form.submit(channels=chosen, last_day="2100-05-01").status_code == 302
    assert titles(gleb) == ["chosen", "meanwhile"]
    assert gleb.get("/me")["guest_until"] == "2100-05-01T14:59:59.000+00:00"


def test_a_name_that_was_stored_before_there_were_guests_still_reads(anna):
    stored = {"id": 10**6, "username": "old", "name": "Old", "avatar": None, "is_bot": False}
    redis().hset(keys.PEOPLE, stored["id"], msgspec.msgpack.encode(stored))
    assert people.by_id([stored["id"]]) == {stored["id"]: stored | {"guest": False}}


def test_a_transcript_marks_the_guests(anna, project):
    html = anna.client.get(f"/api/v1/chats/{project}/export?format=html").getvalue().decode()
    assert "anna, gleb (guest)" in html
