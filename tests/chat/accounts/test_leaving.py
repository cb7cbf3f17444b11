from types import SimpleNamespace

import pytest
from django.test import Client

from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in
from tests.chat.accounts.test_tokens import using
from tests.pages import Form, browser_of


@pytest.fixture
def annas(anna, chat):
    """Anna's bot and webhook, both in the channel that she owns."""
    anna.post("/me/bots", {"username": "deploy"})
    anna.post(f"/chats/{chat}/members", {"username": "deploy"})
    bot = using(anna.post("/me/tokens", {"name": "ci", "bot": "deploy"}))
    hook = anna.post(f"/chats/{chat}/webhooks", {"name": "alerts"})

    def working():
        posts = [(bot, f"/api/v1/chats/{chat}/messages"), (Client(), hook["url"])]
        return [
            one.post(to, {"text": "x"}, "application/json").status_code == 200 for one, to in posts
        ]

    return SimpleNamespace(bot=bot, hook=hook["id"], working=working)


def webhook(caller, chat):
    return caller.get(f"/chats/{chat}/webhooks")["webhooks"][0]


def test_everything_that_will_stop_is_listed(admin, anna, chat, annas):
    anna.patch(f"/chats/{chat}", {"title": "harbour"})
    anna.post(f"/chats/{chat}/invite-links", {})
    anna.post("/delayed", {"chat_id": chat, "text": "later", "send_at": "in 2 hours"})
    admin.patch("/site/users/anna", {"is_staff": True})
    anna.post("/site/invitations", {})
    assert admin.get("/site/users/anna/dependents")["dependents"] == [
        "Bot @deploy, through which its owner can read 1 private chat",
        "Managing #harbour as its owner",
        "Webhook “alerts” in #harbour",
        "API token “test”",
        "Invitations to the site: 1",
        "Invite links to #harbour: 1",
        "Scheduled messages and reminders: 1",
    ]
    in_chat = anna.get(f"/chats/{chat}/members/anna/dependents")["dependents"]
    assert in_chat[:3] == ["Bot @deploy", "Webhook “alerts”", "Invite links to #harbour: 1"]


def test_what_stopped_is_marked_and_activating_brings_it_back(admin, anna, boris, chat, annas):
    anna.post("/me/bots", {"username": "retired"})
    admin.patch("/site/users/retired", {"is_active": False})
    for active in (False, True):
        admin.patch("/site/users/anna", {"is_active": active})
        assert annas.working() == [active, active]
        assert webhook(boris, chat)["stopped"] is not active
    assert not admin.get("/site/users?q=retired")["users"][0]["is_active"]


@pytest.mark.parametrize("deactivated_first", [False, True])
def test_what_is_handed_over_works_on(admin, boris, chat, annas, deactivated_first):
    admin.patch("/site/users/anna", {"is_active": not deactivated_first})
    admin.patch("/site/users/anna", {"is_active": False, "hand_over_to": "boris"})
    assert annas.working() == [True, True]
    assert [bot["username"] for bot in boris.get("/me/bots")["bots"]] == ["deploy"]
    assert boris.get(f"/chats/{chat}")["role"] == "owner"


def test_handing_over_lets_nobody_into_a_chat(anna, boris, clara, chat, annas):
    anna.post("/me/erase", {"current_password": PASSWORD, "hand_over_to": "clara"})
    assert annas.working() == [True, True]
    assert webhook(boris, chat)["creator"] == "boris"
    clara.read(chat, status=404)


@pytest.mark.parametrize(("heir", "status"), [("nobody", 404), ("deploy", 400), ("anna", 400)])
def test_a_wrong_heir_deletes_nothing(anna, annas, heir, status):
    anna.post("/me/erase", {"current_password": PASSWORD, "hand_over_to": heir}, status)
    assert is_logged_in(anna.client) and annas.working() == [True, True]


def test_a_channels_admin_takes_over_the_webhook_of_a_deleted_account(anna, boris, chat, annas):
    boris.post(f"/chats/{chat}/webhooks/{annas.hook}/take-over", status=403)
    anna.post("/me/erase", {"current_password": PASSWORD})
    stopped = webhook(boris, chat)
    assert (stopped["stopped"], stopped["creator"]) == (True, "Deleted account")
    boris.post(f"/chats/{chat}/webhooks/{annas.hook}/take-over")
    assert annas.working() == [False, True]


def test_django_admin_says_what_stops(admin, anna, annas):
    staff, path = browser_of(admin.user), f"/admin/chat/user/{anna.id}"
    question = staff.get(f"{path}/delete/").text
    assert "Webhook “alerts”" in question and 'href="/settings/people/anna"' in question
    Form(staff, f"{path}/change/", "display_name").submit(is_active=None)
    assert "These have stopped: Bot @deploy" in staff.get("/admin/").text


def test_a_password_link_lapses_with_its_makers_rights(client, admin, anna, boris):
    admin.patch("/site/users/anna", {"is_staff": True})
    url = anna.post("/site/users/boris/password-link")["url"]
    admin.patch("/site/users/anna", {"is_staff": False})
    assert client.get(url).status_code == 404


def test_the_login_after_a_deletion_does_not_land_on_the_deleting_page(client, anna):
    typed = {"username": "anna", "password": PASSWORD}
    assert client.post("/login?next=/settings/security/delete", typed).url == "/"
    left = logged_in(anna).post("/settings/security/delete", {"current_password": PASSWORD})
    assert "Your account is deleted." in Client().get(left.url).text


def test_the_audit_trail_says_who_really_got_each_thing(admin, boris, clara, annas):
    admin.patch("/site/users/anna", {"hand_over_to": "clara"})
    trail = admin.get("/site/audit")["entries"][0]["what"]
    assert "as its owner: now belongs to @boris." in trail
    assert "private chat: now belongs to @clara." in trail


def test_a_display_name_is_pointed_out_and_not_taken_for_the_person(admin, boris, annas):
    boris.patch("/me", {"display_name": "Boris Orlov"})
    refusal = admin.patch("/site/users/anna", {"hand_over_to": "boris orlov"}, 404)["error"]
    assert refusal["message"] == "“boris orlov” is a display name. Give the username: @boris."
    assert boris.get("/me/bots")["bots"] == []
