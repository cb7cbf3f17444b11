import pytest
from django.test import Client

from chat.accounts.erasure import erase
from tests.people import Caller


@pytest.fixture
def group(anna, boris):
    made = anna.post("/mention-groups", {"name": " @Support ", "members": ["@Boris"]})
    return f"/mention-groups/{made['id']}"


def listed(caller):
    groups = caller.get("/mention-groups")["groups"]
    return {group["name"]: [one["username"] for one in group["members"]] for group in groups}


def test_its_maker_its_members_and_administrators_change_a_group(anna, boris, group):
    outsider = Caller("carla")
    assert listed(outsider) == {"support": ["boris"]}
    outsider.patch(group, {"add": ["carla"]}, 403)
    outsider.delete(group, 403)
    boris.patch(group, {"name": "помощь", "add": ["carla"], "remove": ["boris"]})
    anna.patch(group, {"add": ["anna"]})
    assert listed(anna) == {"помощь": ["anna", "carla"]}
    Caller(is_staff=True).delete(group)
    assert listed(anna) == {}


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("SUPPORT", 409),
        ("Anna", 409),
        ("here", 409),
        ("channel", 400),
        ("a b", 400),
        ("a" * 51, 400),
    ],
)
def test_a_name_means_one_thing(anna, group, name, status):
    anna.post("/mention-groups", {"name": name}, status)


def test_a_change_with_an_unknown_person_changes_nothing(anna, group):
    anna.patch(group, {"name": "other", "add": ["anna", "nobody"], "remove": ["boris"]}, 404)
    assert listed(anna) == {"support": ["boris"]}


def test_a_deleted_account_leaves_its_groups(anna, boris, group):
    erase(boris.id)
    assert listed(anna) == {"support": []}


def test_the_page_does_not_take_a_full_name_for_two_people(anna, boris):
    browser = Client()
    browser.force_login(anna.user)
    refused = browser.post("/settings/groups", {"name": "ops", "members": "Anna Boris"})
    assert "Nobody here is called “Anna Boris”" in refused.text and listed(anna) == {}
    browser.post("/settings/groups", {"name": "ops", "members": "@anna @boris,"})
    assert listed(anna) == {"ops": ["anna", "boris"]}


def test_the_page_keeps_what_it_refused(anna, group):
    browser = Client()
    browser.force_login(anna.user)
    path = group.replace("/mention-", "/settings/")
    refused = browser.post(path, {"add": "anna, nobody"}, follow=True)
    assert 'value="anna, nobody"' in refused.text and listed(anna) == {"support": ["boris"]}
    browser.post(path, {"add": "anna"})
    browser.post(path, {"remove": "boris"})
    assert listed(anna) == {"support": ["anna"]}
    browser.post(path, {"delete": ""})
    assert listed(anna) == {}
