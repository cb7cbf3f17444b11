import pytest

from chat.models import AuditEntry, ChatMember, Invitation
from tests.chat.accounts.conftest import is_logged_in, logged_in
from tests.chat.accounts.test_leaving import annas
from tests.pages import browser_of
from tests.people import Caller, channel_of

__all__ = ["annas"]

OFFBOARD = "/site/users/anna/offboard"


def test_one_step_hands_over_or_removes_everything(admin, anna, boris, clara, chat, annas):
    anna.patch(f"/chats/{chat}", {"title": "harbour"})
    link = anna.post(f"/chats/{chat}/invite-links", {})["token"]
    anna.post("/delayed", {"chat_id": chat, "text": "later", "send_at": "in 2 hours"})
    admin.patch("/site/users/anna", {"is_staff": True})
    anna.post("/site/invitations", {})
    browser = logged_in(anna)

    assert admin.post(OFFBOARD, {"hand_over_to": "clara"})["outcomes"] == [
        "Bot @deploy, through which its owner can read 1 private chat: now belongs to @clara.",
        "Managing #harbour as its owner: now belongs to @boris.",
        "Webhook “alerts” in #harbour: now belongs to @boris.",
        "API token “test”: removed.",
        "Invitations to the site: 1: removed.",
        "Invite links to #harbour: 1: removed.",
        "Scheduled messages and reminders: 1: removed.",
    ]
    assert not is_logged_in(browser) and annas.working() == [False, True]
    clara.read(chat, status=404)
    assert AuditEntry.objects.filter(by="root", target="anna", what__startswith="Offb").count() == 1

    assert not admin.patch("/site/users/anna", {"is_active": True})["is_staff"]
    assert admin.get("/site/users/anna/dependents")["dependents"] == []
    assert not is_logged_in(anna.client) and not Invitation.objects.exists()
    clara.post(f"/invite-links/{link}/accept", status=404)


@pytest.mark.parametrize("deactivated_first", [False, True])
def test_bots_can_keep_their_tokens_and_go_to_the_caller(admin, boris, annas, deactivated_first):
    admin.patch("/site/users/anna", {"is_active": not deactivated_first})
    admin.post(OFFBOARD, {"keep_bot_tokens": True})
    assert annas.working() == [True, True]
    assert [bot["username"] for bot in admin.get("/me/bots")["bots"]] == ["deploy"]


def test_a_channel_passes_on_from_its_only_admin_and_never_to_a_guest(admin, anna, boris, clara):
    gleb = Caller("gleb", is_guest=True)
    orphaned, looked_after = channel_of(clara, anna, gleb, boris), channel_of(boris, anna)
    ChatMember.objects.filter(user=anna.id).update(role="admin")
    admin.patch("/site/users/clara", {"is_active": False})
    channel_of(anna, gleb, title="left")
    outcomes = admin.post(OFFBOARD, {})["outcomes"]
    assert "Managing #left as its owner: stopped." in outcomes
    assert sum("as its only admin" in one for one in outcomes) == 1
    assert [boris.get(f"/chats/{id_}")["role"] for id_ in (orphaned, looked_after)] == ["owner"] * 2


@pytest.mark.parametrize(
    ("heir", "status"), [("nobody", 404), ("deploy", 400), ("anna", 400), ("gleb", 400)]
)
def test_a_wrong_heir_changes_nothing(admin, anna, annas, heir, status):
    Caller("gleb", is_guest=True)
    admin.post(OFFBOARD, {"hand_over_to": heir}, status)
    assert is_logged_in(anna.client) and annas.working() == [True, True]


@pytest.mark.parametrize("username", ["root", "deploy"])
def test_neither_oneself_nor_a_bot_is_offboarded(admin, annas, username):
    admin.post(f"/site/users/{username}/offboard", {}, 400)


def test_the_page_says_where_things_are_scheduled_but_not_what(admin, anna, chat):
    anna.patch(f"/chats/{chat}", {"title": "harbour"})
    later = {"chat_id": chat, "text": "my secret", "send_at": "in 2 hours"}
    anna.post("/delayed", later)
    anna.post("/delayed", later | {"repeat": "FREQ=DAILY"})
    page = browser_of(admin.user).get("/settings/people/anna/offboard").text
    assert "harbour: 2 (repeating: 1), next on" in page and "my secret" not in page
    assert page.count("Will be removed") == 2
    assert len(anna.get("/delayed")["delayed"]) == 2, "Looking must change nothing."
