import pytest
from django.test import Client

from chat.factories import UserFactory
from retention import runs
from tests.people import channel_of, direct_of
from tests.retention.chats import fill, person, prune, retention
from tests.retention.strategies import count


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
