"""Switching hourly pruning on is a stricter rule like any other, for all but a run by hand."""

import msgspec
import pytest

from chat.storage import keys
from chat.storage.client import redis
from retention.models import SitePolicy
from tests.pages import Form, browser_of
from tests.people import channel_of, direct_of
from tests.retention.chats import choose, fill, kept, notices, person, prune, retention
from tests.retention.strategies import DAY, age, count

ON = {"automatic": True}


@pytest.fixture
def admin():
    return person(is_staff=True)


@pytest.fixture
def anna():
    return person(count(5))


@pytest.fixture(params=["channel", "direct"])
def chat(request, anna):
    make = channel_of if request.param == "channel" else direct_of
    return fill(make(anna, person(count(5))), 30)


def hourly():
    return prune("--scheduled")["removed"]


def test_it_is_previewed_then_announced_and_waits(admin, anna, chat, days_pass):
    anna.post(f"/chats/{chat}/read", {"seq": 30})

    preview = admin.post("/site/retention/preview", ON)
    assert (preview["stricter"], preview["at_stake"], preview["chats"][0]["id"]) == (1, 25, chat)
    assert (admin.get("/site/retention")["automatic"], notices(anna, chat)) == (False, [])

    admin.patch("/site/retention", ON)
    [notice] = notices(anna, chat)
    assert notice["text"].startswith("Hourly pruning has been switched on. From ")
    assert "this change removes 25 messages" in notice["text"]
    assert anna.get(f"/chats/{chat}")["unread"] == 1
    assert retention(anna, chat)["pending"]["would_remove"] == 25
    days_pass(6.9)
    assert hourly() == 0
    days_pass(7.1)
    assert (hourly(), kept(anna, chat), len(notices(anna, chat))) == (25, 5, 1)


def test_a_run_by_hand_does_not_wait_for_it(admin, chat):
    admin.patch("/site/retention", ON)

    result = prune()

    assert (result["removed"], result["waiting"]) == (25, [])


def test_switching_it_off_calls_it_off_and_the_next_time_waits_anew(admin, anna, chat, days_pass):
    admin.patch("/site/retention", ON)
    admin.patch("/site/retention", {"automatic": False})
    assert notices(anna, chat)[-1]["text"].endswith("Until such a prune it keeps everything.")
    days_pass(8)

    admin.patch("/site/retention", ON)

    assert hourly() == 0


def test_it_raises_no_badge_where_nothing_is_at_stake_and_says_nothing_under_an_age(admin, anna):
    small, by_age = fill(channel_of(anna), 2), fill(channel_of(boris := person(age(DAY))), 2)
    anna.post(f"/chats/{small}/read", {"seq": 2})

    admin.patch("/site/retention", ON)

    assert (len(notices(anna, small)), anna.get(f"/chats/{small}")["unread"]) == (1, 0)
    assert notices(boris, by_age) == []


def test_a_chat_that_is_made_afterwards_does_not_wait(admin, anna):
    admin.patch("/site/retention", ON)
    fill(channel_of(anna), 30)

    assert hourly() == 25


@pytest.mark.parametrize("was_on", [True, False])
def test_a_rule_stored_in_format_1_waits_only_if_it_was_off_then(admin, anna, chat, was_on):
    SitePolicy.objects.bulk_create([SitePolicy(automatic=was_on)])
    stored = msgspec.msgpack.encode([1, [[["count", 5], "largest", [None] * 4], None, 0]])
    redis().hset(keys.chat(chat).meta, "standing", stored)

    admin.patch("/site/retention", ON)

    assert (hourly(), len(notices(anna, chat))) == ((25, 0) if was_on else (0, 1))


def test_while_it_is_off_the_rule_says_what_really_happens(admin, anna, chat):
    shown = retention(anna, chat)
    assert (shown["unattended"]["summary"], shown["value"]) == ("keeps everything", 5)

    admin.patch("/site/retention", {"ceiling_days": 30})
    coming = retention(anna, chat)["pending"]
    assert coming["unattended"]["summary"] == "keeps messages for 30 days"


def test_while_it_is_off_an_age_counts_what_only_a_run_by_hand_would_have_taken(anna):
    chat = fill(channel_of(anna), ages=[40 * DAY] * 30)

    choose(anna, age(30 * DAY))

    assert notices(anna, chat)[0]["params"]["would_remove"] == 30


def test_while_it_is_off_the_hourly_run_still_ends_grace_periods(anna, days_pass):
    chat = fill(channel_of(anna), ages=[40 * DAY, 0])
    choose(anna, age(30 * DAY))
    days_pass(8)

    assert hourly() == 0

    assert anna.read(chat)["first_seq"] == 2


def test_it_archives_what_it_removes(admin, anna, settings, tmp_path):
    settings.TIDECHAT_PRUNE_ARCHIVE_DIR = str(tmp_path)
    admin.patch("/site/retention", ON)
    chat = fill(channel_of(anna), 30)

    assert hourly() == 25

    [archive] = tmp_path.iterdir()
    assert archive.name.startswith(f"chat-{chat}-0000000001-0000000025-")


def test_the_preview_counts_what_has_expired_and_goes_without_a_wait(admin):
    anna = person(age(DAY))
    chat = fill(channel_of(anna), ages=[2 * DAY] * 30)
    assert kept(anna, chat) == 0

    assert admin.post("/site/retention/preview", {"floor_days": None})["expired"] == 0
    assert admin.post("/site/retention/preview", ON)["expired"] == 30
    root = browser_of(person(is_staff=True, is_superuser=True).user)
    form = Form(root, root.get("/admin/retention/sitepolicy/").url, "floor_days")
    assert "30 messages have expired" in form.submit(automatic="on").text
    assert not SitePolicy.current().automatic

    admin.patch("/site/retention", ON)
    assert hourly() == 30
