import pytest
from django.test import Client

from chat.factories import UserFactory
from chat.models import ChatMember
from chat.rooms.actions import saved_chat
from retention import holds, runs
from tests.people import channel_of, direct_of
from tests.retention.chats import as_json, fill, notices, person, prune, retention
from tests.retention.strategies import DAY, age, count


@pytest.fixture
def admin():
    client = Client()
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def test_runs_are_shown_with_their_rules_and_the_largest_chats(admin):
    anna = person(count(2000))
    fill(channel_of(anna, title="small"), 3)
    fill(channel_of(anna, title="<large>"), 3234)
    prune()

    listed = admin.get("/admin/retention/prunerun/")
    details = admin.get(f"/admin/retention/prunerun/{runs.last_run().pk}/change/").text

    large, small = listed.context["largest"]
    assert (large.messages, small.messages) == (2000, 3)
    assert large.memory_bytes > 2000 * len("message 1234") > small.memory_bytes
    assert "&lt;large&gt;" in listed.text
    assert "<td>1,234</td><td>keeps the last 2,000 messages</td>" in details


def test_the_sites_policy_is_one_form_that_reaches_every_chat(admin):
    anna = person(count(2))
    chat = channel_of(anna)

    for floor in (50, 60):
        form = admin.get("/admin/retention/sitepolicy/").url
        assert admin.post(form, {"floor_count": floor}).status_code == 302
        assert retention(anna, chat)["value"] == floor

    assert "cannot be above" in admin.post(form, {"floor_count": 9, "ceiling_count": 3}).text


def test_an_administrator_holds_any_chat(admin):
    anna = person(count(2))
    chat = fill(direct_of(anna, person(count(2))), 9)
    add = "/admin/retention/chatpolicy/add/"
    assert "Only a channel" in admin.post(add, {"chat": chat, "type": "count", "value": 3}).text

    admin.post(add, {"chat": chat, "hold": "admin_hold"})

    assert prune("--now")["removed"] == 0
    refused = admin.post(f"/admin/chat/chat/{chat}/delete/", {"post": "yes"}, follow=True)
    assert "on hold, so it cannot be deleted" in refused.text


def confirmed(admin, preview):
    """Sends the preview's own form."""
    form = {}
    for name, value in preview.context["fields"]:
        form.setdefault(name, []).append(value)
    return admin.post(preview.wsgi_request.get_full_path(), form)


class Stricter:
    """Each prepares a chat of 30 messages, and gives a request that makes it keep 5."""

    def __init__(self):
        self.anna, self.boris = person(count(5)), person(count(100))
        self.chat = fill(direct_of(self.anna, self.boris), 30)

    def _override(self):
        self.boris.patch("/me/settings", as_json(count(5)))
        self.boris.put(f"/chats/{self.chat}/retention/override", as_json(count(100)))
        return ChatMember.objects.get(chat=self.chat, user=self.boris.id).pk

    def _hold(self):
        holds.hold_imported(self.chat)
        self.boris.patch("/me/settings", as_json(count(5)))

    def ceiling(self):
        return "retention/sitepolicy/add/", {"ceiling_count": 5}

    def setting(self):
        form = {"history_type": "count", "history_value": 5}
        return f"chat/usersettings/{self.boris.id}/change/", form

    def override_added(self):
        member = ChatMember.objects.get(chat=self.chat, user=self.boris.id)
        return "retention/override/add/", {"member": member.pk, "type": "count", "value": 5}

    def override_deleted(self):
        return f"retention/override/{self._override()}/delete/", {"post": "yes"}

    def hold_lifted(self):
        self._hold()
        return f"retention/chatpolicy/{self.chat}/change/", {"hold": ""}

    def holds_deleted_together(self):
        self._hold()
        form = {"action": "delete_selected", "_selected_action": self.chat, "post": "yes"}
        return "retention/chatpolicy/", form


@pytest.mark.parametrize("change", [name for name in vars(Stricter) if name[0] != "_"])
def test_a_stricter_change_is_previewed_then_announced_and_waits(admin, change, days_pass):
    case = Stricter()
    path, form = getattr(case, change)()
    told = len(notices(case.anna, case.chat))

    preview = admin.post(f"/admin/{path}", form)

    assert "this change removes 25 messages" in preview.text
    assert f"Direct chat: {case.anna.user.name}, {case.boris.user.name}" in preview.text
    assert prune("--now")["removed"] == 0

    assert confirmed(admin, preview).status_code == 302
    [notice] = notices(case.anna, case.chat)[told:]
    assert (notice["code"], notice["params"]["would_remove"]) == ("retention_pending", 25)
    assert prune()["removed"] == 0
    days_pass(8)
    assert prune()["removed"] == 25


def test_adding_a_member_who_changes_the_rule_is_previewed(admin):
    chat = fill(channel_of(person(age(DAY))), 30)
    form = {"chat": chat, "user": person(count(5)).id, "role": "member"}

    preview = admin.post("/admin/chat/chatmember/add/", form)

    assert (preview.context["preview"]["stricter"], ChatMember.objects.count()) == (1, 1)
    confirmed(admin, preview)
    assert ChatMember.objects.count() == 2


def test_the_pages_that_delete_say_what_history_goes(admin):
    keeper = person(count(100))
    chat = fill(channel_of(person(count(5)), keeper, title="plans"), 30)
    fill(saved_chat(keeper.id).pk, 7)
    member = ChatMember.objects.get(chat=chat, user=keeper.id)
    leaving = "plans then keeps the last 5 messages, after a grace period. Messages at stake: 25."

    account = admin.get(f"/admin/chat/user/{keeper.id}/delete/").text

    assert leaving in account
    assert "all its messages (7)" in account
    assert leaving in admin.get(f"/admin/chat/chatmember/{member.pk}/delete/").text
    assert "plans: all its messages (30)" in admin.get(f"/admin/chat/chat/{chat}/delete/").text


def test_runs_holds_and_overrides_go_by_name_and_are_found_by_it(admin):
    anna, boris = person(count(2), "anna", display_name="Anna Lee"), person(count(2), "boris")
    direct, channel = fill(direct_of(anna, boris), 9), channel_of(boris, title="plans")
    anna.put(f"/chats/{direct}/retention/override", as_json(count(2)))
    prune()
    wanted = runs.last_run()
    fill(channel, 9)
    prune()
    for chat in (direct, channel):
        holds.hold_imported(chat)
    name = "Direct chat: Anna Lee, boris"

    def found(model, text):
        return admin.get(f"/admin/retention/{model}/", {"q": text}).context["cl"].result_list

    assert list(found("prunerun", "lee")) == [wanted]
    assert name in admin.get(f"/admin/retention/prunerun/{wanted.pk}/change/").text
    assert [str(one) for one in found("chatpolicy", "anna boris")] == [name]
    assert [str(one) for one in found("chatpolicy", "#plans")] == ["plans"]
    assert [str(one) for one in found("override", "Lee")] == [f"anna · {name}"]
    assert not found("override", "plans")
