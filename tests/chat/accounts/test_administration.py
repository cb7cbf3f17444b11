import pytest

from chat.factories import UserFactory
from tests.chat.accounts.conftest import is_logged_in, logged_in
from tests.people import channel_of, direct_of


def trail(admin):
    """What the administrator did. The tests' own preparations are on the trail too."""
    entries = admin.get("/site/audit")["entries"]
    return [(one["by"], one["what"], one["target"]) for one in entries if one["by"] == "root"]


def test_deactivating_shuts_somebody_out_at_once(admin, anna):
    browser = logged_in(anna)
    assert not admin.patch("/site/users/ANNA", {"is_active": False})["is_active"]
    assert not is_logged_in(browser) and not is_logged_in(anna.client)
    assert trail(admin) == [("root", "Deactivated the account", "anna")]


def test_rights_come_and_go_at_once(admin, anna):
    browser = logged_in(anna)
    admin.patch("/site/users/anna", {"is_staff": True})
    anna.get("/site/users")
    assert browser.get("/admin/chat/user/").status_code == 200
    admin.patch("/site/users/anna", {"is_staff": False})
    anna.get("/site/users", 403)
    assert browser.get("/admin/chat/user/").status_code == 302
    assert len(trail(admin)) == 2


@pytest.mark.parametrize("change", [{"is_active": False}, {"is_staff": False}])
def test_an_administrator_cannot_shut_themselves_out(admin, change):
    admin.patch("/site/users/root", change, 400)


def test_a_password_link_works_and_stays_off_the_trail(client, admin, boris):
    url = admin.post("/site/users/boris/password-link")["url"]
    client.post(url, {"password": "spring tide at dusk"})
    assert client.get("/api/v1/me").json()["username"] == "boris"
    assert trail(admin) == [("root", "Made a link that sets the password", "boris")]


def test_only_a_public_channel_is_a_default(admin, anna, boris, chat):
    admin.patch(f"/site/channels/{chat}", {"is_default": True}, 400)
    assert admin.patch(f"/site/channels/{channel_of(anna)}", {"is_default": True})["is_default"]


def test_a_channel_is_handed_over_from_outside_but_no_direct_chat(admin, anna, boris, clara, chat):
    handed = admin.patch(f"/site/channels/{chat}", {"owner": "clara"})
    assert (handed["owner"], handed["members"]) == ("clara", 3)
    assert anna.get(f"/chats/{chat}")["role"] == "admin"
    admin.read(chat, status=404)
    admin.patch(f"/site/channels/{direct_of(anna, boris)}", {"owner": "root"}, 404)
    assert admin.get("/site/channels")["channels"] == [handed]
    assert [what for _by, what, _target in trail(admin)] == [
        "Handed the channel over to clara",
        "Added clara",
    ]


def test_people_are_found_and_paged(admin, anna, django_assert_max_num_queries):
    UserFactory.create_batch(50)
    with django_assert_max_num_queries(2):
        second = admin.get("/site/users?page=2")
    assert (len(second["users"]), second["pages"]) == (2, 2)
    assert [one["username"] for one in admin.get("/site/users?q=EXAMPLE.com")["users"]] == ["anna"]
    assert admin.get("/site/users?q=%25")["users"] == []
