"""Slack's methods refuse with the status 200, so the table of routes cannot tell. This one can."""

import time

from chat.messages import reading
from integrations.slack import ids, timestamps
from integrations.web_api.registry import METHODS
from tests.access.scene import ROLES, Cast, Scene

STRANGERS = {"deactivated": "invalid_auth", "anonymous": "not_authed"}
ANY_ACCOUNT = dict.fromkeys(ROLES, "ok") | STRANGERS
MEMBERS = dict.fromkeys(ROLES, "channel_not_found") | STRANGERS | {"owner": "ok", "member": "ok"}


def told(word, outcomes=MEMBERS):
    """Those who get as far as the method's own refusal."""
    return {role: word if outcome == "ok" else outcome for role, outcome in outcomes.items()}


# In an order in which each finds what it needs.
TABLE = {
    "api.test": dict.fromkeys(ROLES, "ok"),
    **dict.fromkeys(
        ["auth.test", "bots.info", "users.list", "users.info", "conversations.list"], ANY_ACCOUNT
    ),
    "users.lookupByEmail": told("users_not_found", ANY_ACCOUNT),
    "conversations.create": told("invalid_name_maxlength", ANY_ACCOUNT),
    "files.getUploadURLExternal": ANY_ACCOUNT,
    "files.completeUploadExternal": told("file_not_found"),
    **{f"chat.{name}": MEMBERS for name in ("postMessage", "getPermalink", "scheduleMessage")},
    "chat.postEphemeral": MEMBERS,
    "apps.connections.open": ANY_ACCOUNT,
    **dict.fromkeys(
        ["dialog.open", "views.open", "views.publish", "views.push", "views.update"],
        told("unknown_method", ANY_ACCOUNT),
    ),
    "chat.scheduledMessages.list": ANY_ACCOUNT,
    "chat.deleteScheduledMessage": told("invalid_scheduled_message_id", ANY_ACCOUNT),
    **{
        f"conversations.{name}": MEMBERS
        for name in ("info", "history", "replies", "members", "open", "join")
    },
    "conversations.invite": told("already_in_channel"),
    "conversations.setTopic": MEMBERS | {"member": "restricted_action"},
    **{f"reactions.{name}": MEMBERS for name in ("add", "get")},
    "reactions.list": ANY_ACCOUNT,
    "reactions.remove": MEMBERS,
    "pins.list": MEMBERS,
    "pins.add": told("already_pinned"),
    "pins.remove": MEMBERS | {"member": "no_pin"},
    "chat.update": MEMBERS | {"owner": "cant_update_message"},
    "chat.delete": MEMBERS | {"member": "message_not_found"},
}


def arguments(scene):
    ts = timestamps.of(reading.entry(scene.actor, scene.chat, scene.seq))
    return dict.fromkeys(("ts", "timestamp", "message_ts"), ts) | {
        **dict.fromkeys(("channel", "channel_id"), ids.of_chat(scene.chat).id),
        "user": ids.of_user(scene.actor.id),
        "users": f"{ids.of_user(scene.actor.id)},{ids.of_user(scene.cast.owner.id)}",
        "types": "public_channel,private_channel",
        "post_at": int(time.time()) + 3600,
        "files": '[{"id": "F1"}]',
        "text": "hello",
        "name": "+1",
        "email": "a@b.example",
        "filename": "a",
        "length": 1,
    }


def test_each_role_gets_what_the_table_says_and_learns_no_more():
    scene, wrong = Scene(Cast()), []
    args = arguments(scene)
    for method, outcomes in TABLE.items():
        own = {"name": "a" * 100} if method == "conversations.create" else {}
        for role in sorted(ROLES, key=lambda role: role in {"owner", "member"}):
            response = getattr(scene.cast, role).client.post(f"/slack/api/{method}", args | own)
            if (outcome := response.json().get("error", "ok")) != outcomes[role]:
                wrong.append(f"{method}: {role} got {outcome}, not {outcomes[role]}")
            secrets = (one.split()[1] for one in (scene.text, scene.title))
            if role not in {"owner", "member"} and any(one in response.text for one in secrets):
                wrong.append(f"{method}: {role} saw into the channel")
    assert not wrong, "\n".join(wrong)


def test_the_table_misses_no_method():
    assert set(TABLE) == set(METHODS)
