"""Crosses every route, Slack method and event with two guests, by the other tables' rows.

One is in the channel, and gets what its member gets. The other is not, and gets what an outsider
gets from a private channel, although this one is public. Only the differences are listed here.
"""

import re

import pytest

from chat.accounts import guests, mention_groups
from chat.factories import ChatFactory
from chat.models import Chat, User
from chat.storage import events
from integrations.slack import ids
from tests.access import test_slack_api as slack
from tests.access.scene import Cast, Scene
from tests.access.table import CHAT, FORBIDDEN, HIDDEN, OK, TABLE, TOLD_NO
from tests.access.test_routes import changes_the_scene, outcome_of, send, text_of
from tests.access.test_socket import HEARD_BY, act
from tests.people import Caller, channel_of

GUESTS = ("member", "outsider")
# In the names of a person, a channel and a group that neither guest may know of.
UNKNOWN = "unbeknown"


def both(outcome):
    return dict.fromkeys(GUESTS, outcome)


DIFFERENT = {
    "GET /api/v1/users/{actor.id}/profile": {"outsider": HIDDEN},
    "PUT /api/v1/me/blocks/{stranger}": both(HIDDEN),
    "DELETE /api/v1/me/blocks/{stranger}": both(HIDDEN),
    "POST /settings/blocks": both(TOLD_NO),
    "POST /api/v1/mention-groups": both(FORBIDDEN),
    "PATCH /api/v1/mention-groups/{group}": both(FORBIDDEN),
    "DELETE /api/v1/mention-groups/{group}": both(FORBIDDEN),
    "POST /settings/groups/{group}": both(TOLD_NO),
    "POST /api/v1/me/bots": both(FORBIDDEN),
    f"POST {CHAT}/members": both(HIDDEN),
    f"PATCH {CHAT}/members": both(HIDDEN),
    f"POST {CHAT}/webhooks": {"member": FORBIDDEN},
    "GET /join/{invite_link}": both(FORBIDDEN),
    "POST /api/v1/invite-links/{invite_link}/accept": both(FORBIDDEN),
}
DIFFERENT_IN_SLACK = {
    "users.info": {"outsider": "user_not_found"},
    "reactions.list": {"outsider": "user_not_found"},
}


def cast_with_guests():
    """The member's `actor` stays a member's, and makes what the scene needs."""
    cast = Cast()
    for role in GUESTS:
        guests.restrict(None, User.objects.get(pk=getattr(cast, role).id))
    return cast


def public_scene(cast):
    scene = Scene(cast)
    Chat.objects.filter(pk=scene.chat).update(private=False)
    return scene


@pytest.fixture(autouse=True)
def unknown():
    person = Caller(UNKNOWN, display_name=UNKNOWN, email="a@b.example")
    ChatFactory(title=f"plans {UNKNOWN}", is_default=True)
    mention_groups.create(person.actor, f"{UNKNOWN}s", [UNKNOWN])
    return person


def what_leaks(role, text, scene):
    hidden = [UNKNOWN]
    if role == "outsider":
        hidden += [scene.text.split()[1], scene.title.split()[1], scene.member]
        hidden.append(scene.cast.owner.username)
    return [word for word in hidden if re.search(rf"\b{word}s?\b", text)]


@pytest.mark.parametrize("section", TABLE)
def test_a_guest_gets_what_the_table_says_and_learns_of_nobody_else(section, settings):
    settings.EMAIL_URL, settings.TIDECHAT_METRICS_TOKEN = "memorymail://", "for monitoring"
    scene, wrong = public_scene(cast_with_guests()), []
    for row in TABLE[section]:
        due = row.outcomes | DIFFERENT.get(row.request, {})
        for role in reversed(GUESTS):
            response = send(row, scene, role)
            if (outcome := outcome_of(response)) != due[role]:
                wrong.append(f"{row.request}: the {role} got {outcome}, not {due[role]}")
            if leaked := what_leaks(role, text_of(response), scene):
                wrong.append(f"{row.request}: the {role} saw {leaked}")
            if outcome == OK and changes_the_scene(row) and not row.logs_out:
                scene = public_scene(scene.cast)
        if row.logs_out:
            scene = public_scene(cast_with_guests())
    assert not wrong, "\n".join(wrong)


def test_a_route_that_names_a_person_refuses_a_guest_who_does_not_know_them():
    """So a new one fails here until it asks chat.identity.visibility."""
    rows = [row for rows in TABLE.values() for row in rows]
    naming = (row for row in rows if re.search(r"{(stranger|member|actor\.id)}", str(row[::2])))
    open_to_guests = {
        row.request
        for row in naming
        if (row.outcomes | DIFFERENT.get(row.request, {}))["outsider"] == OK
    }
    # It answers the same whoever is named.
    assert open_to_guests == {"POST /api/v1/password-resets"}
    assert DIFFERENT.keys() <= {row.request for row in rows}


@pytest.mark.parametrize("section", TABLE)
def test_a_channel_that_a_guest_is_not_in_looks_like_none(section):
    scene = public_scene(cast_with_guests())
    rows = [row for row in TABLE[section] if "{chat}" in str(row[::2])]
    real = [send(row, scene, "outsider") for row in rows]
    scene.chat += 1_000_000
    for row, seen in zip(rows, real, strict=True):
        assert _refusal(seen) == _refusal(send(row, scene, "outsider")), row.request


def _refusal(response):
    is_json = response.get("Content-Type", "").startswith("application/json")
    return outcome_of(response), is_json and response.json()


def test_slacks_methods():
    scene, wrong = public_scene(cast_with_guests()), []
    args = slack.arguments(scene)
    for method, outcomes in slack.TABLE.items():
        own = {"name": "a" * 100} if method == "conversations.create" else {}
        due = outcomes | DIFFERENT_IN_SLACK.get(method, {})
        for role in ("outsider", "owner", "member"):
            response = getattr(scene.cast, role).client.post(f"/slack/api/{method}", args | own)
            if role == "owner":  # The table counts on what the owner has done by then.
                continue
            if (outcome := response.json().get("error", "ok")) != due[role]:
                wrong.append(f"{method}: the {role} got {outcome}, not {due[role]}")
            if method != "api.test" and (leaked := what_leaks(role, response.text, scene)):
                wrong.append(f"{method}: the {role} saw {leaked}")
    assert not wrong, "\n".join(wrong)


def test_slacks_methods_with_arguments_that_a_member_gets_through_with(unknown):
    cast = cast_with_guests()
    scene, known = public_scene(cast), Caller("known")
    channel_of(known, cast.member)
    public = Chat.objects.get(is_default=True)
    calls = {
        "conversations.create": {"name": f"plans-{UNKNOWN}"},
        "conversations.invite": {
            "channel": ids.of_chat(scene.chat).id,
            "users": ids.of_user(known.id),
        },
        "conversations.join": {"channel": ids.of_chat(public.pk).id},
        "conversations.open": {"users": ids.of_user(unknown.id)},
        "chat.postMessage": {"channel": f"@{UNKNOWN}", "text": "hello"},
        "users.lookupByEmail": {"email": "a@b.example"},
    }

    def outcomes(caller):
        replies = (caller.client.post(f"/slack/api/{name}", args) for name, args in calls.items())
        return [reply.json().get("error", "ok") for reply in replies]

    assert outcomes(cast.member) == [
        "user_is_restricted",
        "user_is_restricted",
        "channel_not_found",
        "user_not_found",
        "channel_not_found",
        "users_not_found",
    ]
    calls["conversations.create"] = {"name": "another"}
    assert set(outcomes(cast.owner)) == {"ok"}


def test_the_desk_answers_for_somebody_unknown_as_for_nobody():
    scene = public_scene(cast_with_guests())

    def refusal(name):
        path = f"/api/v1/chats/{scene.vk_chat}/vk/conversations/1/assignee"
        response = scene.cast.member.client.put(path, {"username": name}, "application/json")
        return response.status_code, response.text.replace(name, "NAME")

    assert refusal(UNKNOWN) == refusal("qqqq")
    assert refusal(UNKNOWN)[0] == HIDDEN


def test_events(listen, unknown):
    cast = cast_with_guests()
    scene = public_scene(cast)
    sockets = {role: listen(getattr(cast, role)) for role in (*GUESTS, "admin")}

    def heard():
        for role in sockets:
            events.tell_user(getattr(cast, role).id, {"type": "marker"})
        return {role: socket.until("marker")[:-1] for role, socket in sockets.items()}

    act(scene)
    in_channel = heard()
    of_chat = {event["type"] for event in in_channel["member"] if "chat_id" in event}
    assert of_chat == {name for name, roles in HEARD_BY.items() if "member" in roles}
    assert [event for event in in_channel["outsider"] if event["type"] != "ping"] == []

    for person in (cast.owner, unknown):
        person.patch("/me", {"display_name": "Renamed"})
        person.put("/me/status", {"text": "At lunch"})
    about = {
        role: {event["person"]["id"] for event in some if event["type"] == "person_changed"}
        for role, some in heard().items()
    }
    assert about == {
        "member": {cast.owner.id},
        "outsider": set(),
        "admin": {cast.owner.id, unknown.id},
    }
