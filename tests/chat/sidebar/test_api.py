from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from chat.accounts.erasure import erase
from chat.models import SidebarPlace, SidebarSection
from chat.sidebar import actions
from tests.people import channel_of, direct_of

SECTIONS = "/me/sidebar/sections"


def layout(caller):
    return {one["name"]: one["chat_ids"] for one in caller.get("/me/sidebar")["sections"]}


def add(caller, name, **fields):
    sections = caller.post(SECTIONS, {"name": name, **fields})["sections"]
    return next(one["id"] for one in sections if one["name"] == " ".join(name.split()))


def place(caller, chat, section, status=200, **fields):
    return caller.put(f"/chats/{chat}/section", {"section": section, **fields}, status)


def test_reading_stores_nothing(anna):
    assert list(layout(anna)) == ["Favourites", "Channels", "Direct messages"]
    assert not SidebarSection.objects.exists()


def test_a_chat_is_in_one_section_in_the_order_given_and_only_for_that_person(anna, boris):
    one, two, three = (channel_of(anna, boris) for _ in range(3))
    work = add(anna, "  Work \n stuff ", chat_id=one)
    for chat in (two, three):
        place(anna, chat, "favourites")

    for _ in range(2):
        place(anna, three, "favourites", before=two)
    assert layout(anna)["Favourites"] == [three, two]
    place(anna, two, work, before=one)
    place(anna, three, None)

    assert layout(anna) == {
        "Favourites": [],
        "Work stuff": [two, one],
        "Channels": [],
        "Direct messages": [],
    }
    assert not any(layout(boris).values())
    place(boris, one, work, status=404)


def test_sections_are_renamed_collapsed_moved_and_deleted(anna):
    work = add(anna, "Work", chat_id=channel_of(anna))

    anna.patch(f"{SECTIONS}/{work}", {"name": "work", "before": None})
    anna.patch(f"{SECTIONS}/people", {"before": "favourites", "collapsed": True})

    assert list(layout(anna)) == ["Direct messages", "Favourites", "Channels", "work"]
    assert [one["id"] for one in anna.get("/me/sidebar")["sections"] if one["collapsed"]] == [
        "people"
    ]
    anna.delete(f"{SECTIONS}/{work}")
    assert (len(layout(anna)), SidebarPlace.objects.count()) == (3, 0)
    assert "deleted" in anna.delete(f"{SECTIONS}/{work}", status=404)["error"]["message"]
    anna.delete(f"{SECTIONS}/favourites", status=400)


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [
        (" ", 400, "needs a name"),
        ("x" * 61, 400, "60"),
        ("WORK", 409, "already"),
        ("channels", 409, "already"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(anna, name, status, cause):
    add(anna, "Work")

    assert cause in anna.post(SECTIONS, {"name": name}, status)["error"]["message"]


def test_a_refused_change_leaves_nothing_behind(anna, boris, monkeypatch):
    anna.post(SECTIONS, {"name": "Theirs", "chat_id": channel_of(boris, private=True)}, 404)
    work = add(anna, "Work")
    anna.patch(f"{SECTIONS}/{work}", {"name": "Play", "before": "nowhere"}, 404)
    monkeypatch.setattr(actions, "MAX_OWN_SECTIONS", 1)
    assert "limit" in anna.post(SECTIONS, {"name": "More"}, 409)["error"]["message"]

    assert list(layout(anna)) == ["Favourites", "Work", "Channels", "Direct messages"]


def test_first_changes_in_several_tabs_at_once_all_count(anna):
    chats = [channel_of(anna) for _ in range(4)]

    def favour(chat):
        actions.place_chat(anna.actor, chat, "favourites")
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(favour, chats))

    assert (sorted(layout(anna)["Favourites"]), SidebarSection.objects.count()) == (chats, 3)


def test_a_place_ends_with_the_membership_and_sections_with_the_account(anna, boris):
    channel, direct = channel_of(boris, anna), direct_of(anna, boris)
    for chat in (channel, direct):
        place(anna, chat, "favourites")

    anna.delete(f"/chats/{channel}/members/anna")
    assert layout(anna)["Favourites"] == [direct]
    erase(anna.id)

    assert (SidebarSection.objects.count(), SidebarPlace.objects.count()) == (0, 0)
