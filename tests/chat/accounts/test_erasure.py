import pytest
from django.core.files.storage import default_storage

from chat import signals
from chat.accounts import erasure
from chat.errors import Conflict
from chat.models import Chat, User
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in
from tests.chat.accounts.test_profile import picture, upload
from tests.chat.accounts.test_signup import sign_up
from tests.people import direct_of

CONFIRMED = {"current_password": PASSWORD}


def test_messages_stay_and_everything_personal_goes(client, anna, boris, chat):
    direct, saved = direct_of(anna, boris), anna.post("/chats", {"kind": "saved"})["id"]
    for chat_id in (chat, direct, saved):
        anna.say(chat_id, "goodbye")
    anna.patch("/me", {"display_name": "Anna Karenina"})
    anna.post("/me/bots", {"username": "annas_bot"})
    upload(anna, picture())
    browser = logged_in(anna)

    anna.post("/me/erase", {"current_password": "guess"}, 403)
    anna.post("/me/erase", CONFIRMED)

    assert not is_logged_in(browser) and not is_logged_in(anna.client)
    for chat_id in (chat, direct):
        message = next(one for one in boris.read(chat_id)["messages"] if one["kind"] == "text")
        assert (message["text"], message["author"]) == ("goodbye", None)
    assert boris.get(f"/chats/{direct}")["title"] == "Deleted account"
    assert boris.get(f"/chats/{chat}")["role"] == "owner"
    assert not Chat.objects.filter(pk=saved).exists()
    assert "anna" not in str(list(User.objects.values())).lower()
    assert default_storage.listdir("avatars") == ([], [])
    assert sign_up(client, "anna").json()["id"] != anna.id


def test_the_last_administrator_stays(admin, anna):
    assert admin.post("/me/erase", CONFIRMED, 409)["error"]["code"] == "last_administrator"
    admin.patch("/site/users/anna", {"is_staff": True})
    admin.post("/me/erase", CONFIRMED)


def test_a_hold_keeps_saved_messages_but_not_the_account(anna):
    def refuse(**_):
        raise Conflict("On hold.")

    saved = anna.post("/chats", {"kind": "saved"})["id"]
    signals.chat_deleting.connect(refuse)
    try:
        anna.post("/me/erase", CONFIRMED)
    finally:
        signals.chat_deleting.disconnect(refuse)
    assert User.objects.get().is_erased
    assert Chat.objects.filter(pk=saved).exists()


@pytest.mark.parametrize("deactivated_first", [False, True])
def test_a_direct_chat_with_a_deleted_account_is_read_only(admin, anna, boris, deactivated_first):
    direct = direct_of(anna, boris)
    anna.say(direct, "goodbye")
    admin.patch("/site/users/anna", {"is_active": not deactivated_first})
    erasure.erase(anna.id)
    assert boris.say(direct, "hello?", 403)["error"]["code"] == "deleted_account"
    boris.post("/delayed", {"chat_id": direct, "text": "hello?", "send_at": "in 2 hours"}, 403)
    summary = boris.get(f"/chats/{direct}")
    assert (summary["can_write"], summary["peer"]["is_deleted"]) == (False, True)
    assert boris.texts(direct) == ["goodbye"]
