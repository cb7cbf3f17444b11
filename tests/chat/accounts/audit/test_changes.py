"""Each kind of change is on the trail, with its author, whichever way it is made."""

from django.test import Client

from chat.models import AuditEntry, Chat, ChatMember
from integrations.slack import ids
from tests.chat.accounts.conftest import PASSWORD, logged_in
from tests.people import channel_of, direct_of
from tests.trail import Trail


def private_channel(*people):
    return channel_of(*people, private=True, title="plans")


def test_tokens_and_bots(anna):
    trail = Trail()
    anna.post("/me/bots", {"username": "robot"})
    made = anna.post("/me/tokens", {"name": "ci", "bot": "robot", "read_only": True})
    anna.delete(f"/me/tokens/{made['id']}")
    anna.delete("/me/bots/robot")
    assert trail.news() == [
        ("anna", "Made the bot", "robot"),
        ("anna", "Made the token “ci” (may only read; expires: never)", "robot"),
        ("anna", "Revoked the token “ci”", "robot"),
        ("anna", "Deleted the account", "robot"),
    ]


def test_webhooks(anna, boris):
    chat, trail = private_channel(anna, boris), Trail()
    hook = boris.post(f"/chats/{chat}/webhooks", {"name": "100%"})
    anna.post(f"/chats/{chat}/webhooks/{hook['id']}/take-over")
    anna.delete(f"/chats/{chat}/webhooks/{hook['id']}")
    assert trail.news() == [
        ("boris", "Made the webhook “100%”", "plans"),
        ("anna", "Handed the webhook “100%” over to anna", "plans"),
        ("anna", "Removed the webhook “100%”", "plans"),
    ]


def test_exports_but_not_a_refused_one(anna, boris):
    chat, browser = private_channel(anna), logged_in(anna)
    trail = Trail()
    boris.get(f"/chats/{chat}/export", 404)
    browser.get(f"/chats/{chat}/export?format=csv").getvalue()
    anna.client.get("/api/v1/me/export").getvalue()
    assert trail.news() == [
        ("anna", "Exported the chat as csv", "plans"),
        ("anna", "Exported their own data", ""),
    ]


def test_every_way_into_and_out_of_a_private_channel(anna, boris, clara, admin):
    staff, trail = logged_in(admin), Trail()
    new = {"kind": "channel", "title": "plans", "private": True, "members": ["boris"]}
    chat = anna.post("/chats", new)["id"]
    boris.delete(f"/chats/{chat}/members/boris")
    link = anna.post(f"/chats/{chat}/invite-links", {})["token"]
    boris.post(f"/invite-links/{link}/accept")
    boris.client.post("/slack/api/conversations.invite", slack_invitation(chat, clara))
    staff.post("/admin/chat/chatmember/add/", {"chat": chat, "user": admin.id, "role": "member"})
    ChatMember.objects.filter(user=clara.id).delete()
    anna.patch(f"/chats/{chat}", {"private": False})
    anna.patch(f"/chats/{chat}", {"private": True})
    assert [entry[:2] for entry in trail.news("membership")] == [
        ("anna", "Added anna, boris"),
        ("boris", "Removed boris"),
        ("anna", "Made an invite link"),
        ("boris", "Added boris"),
        ("boris", "Added clara"),
        ("root", "Added root"),
        ("", "Removed clara"),
        ("anna", "Made the channel public"),
        ("anna", "Made the channel private. In it: anna, boris, root"),
    ]


def slack_invitation(chat, person):
    return {"channel": ids.of_chat(chat).id, "users": ids.of_user(person.id)}


def test_everyday_talk_leaves_no_entry(anna, boris):
    trail = Trail()
    public = channel_of(anna)
    boris.post(f"/chats/{public}/members", {"username": "boris"})
    boris.say(public, "hello")
    boris.delete(f"/chats/{public}/messages/1")
    boris.patch(f"/chats/{public}", {"muted": True})
    boris.patch("/me/settings", {"theme": "dark"})
    boris.delete(f"/chats/{public}/members/boris")
    direct_of(anna, boris)
    assert trail.news() == []


def test_roles_also_when_a_channel_passes_on_by_itself(anna, boris, admin):
    chat, trail = channel_of(anna, boris, title="open"), Trail()
    anna.patch(f"/chats/{chat}/members/boris", {"role": "admin"})
    anna.delete(f"/chats/{chat}/members/anna")
    admin.patch("/site/users/boris", {"is_staff": True})
    assert trail.news() == [
        ("anna", "Made boris an admin of the channel", "open"),
        ("anna", "Handed the channel over to boris", "open"),
        ("root", "Made an administrator", "boris"),
    ]


def test_retention_but_not_its_previews(anna, admin):
    chat, trail = private_channel(anna), Trail()
    month, some = {"type": "age", "value": 30 * 86_400}, {"type": "count", "value": 50}
    admin.post("/site/retention/preview", {"floor_days": 9})
    admin.patch("/site/retention", {"floor_days": 7})
    anna.patch("/me/settings", {"history": some})
    for history in (month, month, None, None):
        anna.put(f"/chats/{chat}/retention/override", {"history": history})
    anna.put(f"/chats/{chat}/retention/rule", {"history": month})
    anna.put(f"/chats/{chat}/retention/hold")
    anna.delete(f"/chats/{chat}/retention/hold")
    assert trail.news() == [
        ("root", "Changed “always keep this many days” from none to 7", ""),
        ("anna", "Changed the account's history setting (messages kept: 50)", "anna"),
        ("anna", "Changed anna's setting for this chat (days kept: 30)", "plans"),
        ("anna", "Removed anna's setting for this chat", "plans"),
        ("anna", "Changed the channel's rule (days kept: 30)", "plans"),
        ("anna", "Put the chat on hold", "plans"),
        ("anna", "Lifted the chat's hold", "plans"),
    ]


def test_django_admin_gives_the_names_of_fields_and_no_values(anna, admin):
    staff, trail = logged_in(admin), Trail()
    form = {"username": "anna", "display_name": "Top secret", "email": "anna@example.com"}
    staff.post(f"/admin/chat/user/{anna.id}/change/", form | {"is_active": "on"})
    assert trail.news() == [("root", "Changed in Django admin: user (display name)", "anna")]


def test_entries_outlive_their_chat_and_their_author(anna):
    chat = private_channel(anna)
    anna.post(f"/chats/{chat}/webhooks", {"name": "alerts"})
    trail = Trail()
    anna.delete(f"/chats/{chat}")
    anna.post("/me/erase", {"current_password": PASSWORD})
    assert not Chat.objects.exists()
    assert trail.news("chat", "account") == [
        ("anna", "Deleted the chat", "plans"),
        ("anna", "Deleted the account", "anna"),
    ]


def test_no_secret_address_or_message_is_on_it(anna, admin):
    chat = private_channel(anna, admin)
    anna.say(chat, "the merger is off")
    admin.delete(f"/chats/{chat}/messages/1")
    secrets = [
        "merger",
        "new@example.com",
        "spring tide",
        anna.post("/me/tokens", {"name": "ci"})["token"].split("_")[2],
        anna.post(f"/chats/{chat}/webhooks", {"name": "x"})["url"].rpartition("/")[2],
        anna.post(f"/chats/{chat}/invite-links", {})["token"].partition("-")[2],
        admin.post("/site/invitations", {})["invitation"],
    ]
    anna.put("/me/email", {"current_password": PASSWORD, "email": "new@example.com"})
    link = admin.post("/site/users/anna/password-link")["url"]
    Client().post(link, {"password": "spring tide at dusk"})
    stored = str(list(AuditEntry.objects.values()))
    assert "Changed the password" in stored and "Changed the email address" in stored
    assert [one for one in [*secrets, link.rpartition("/")[2]] if one in stored] == []
