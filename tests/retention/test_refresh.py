from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from chat.models import User, UserSettings
from chat.rooms.membership import enrol
from retention.refresh import refresh
from tests.people import channel_of, direct_of
from tests.retention.chats import (
    choose,
    fill,
    kept,
    notices,
    person,
    prune,
    prune_hourly,
    retention,
    stored,
)
from tests.retention.strategies import DAY, age, count

TEN_YEARS = age(3650 * DAY)


@pytest.fixture(autouse=True)
def _hourly():
    prune_hourly()


def test_a_newcomer_without_settings_brings_a_notice_and_a_grace_period(days_pass):
    anna, newcomer = person(TEN_YEARS), person()
    chat = fill(channel_of(anna, person(TEN_YEARS)), 1200)

    newcomer.post(f"/chats/{chat}/members", {"username": newcomer.username})

    [notice] = notices(anna, chat)
    due = datetime.fromisoformat(notice["params"]["effective_at"])
    assert abs(due - timezone.now() - timedelta(days=7)) < timedelta(minutes=5)
    assert f"From {due:%Y-%m-%d %H:%M} UTC this chat keeps the last 1,000" in notice["text"]
    assert "this change removes 200 messages" in notice["text"]
    assert f'href="/chats/{chat}/export?format=zip"' in notice["html"]
    shown = retention(anna, chat)
    assert (shown["type"], shown["would_remove"], shown["pending"]["would_remove"]) == (
        "age",
        0,
        200,
    )

    days_pass(6.9)
    assert prune()["removed"] == 0
    days_pass(7.1)
    assert prune()["removed"] == 200
    assert len(notices(anna, chat)) == 1


def test_the_newcomer_leaving_calls_it_off(days_pass):
    anna, newcomer = person(TEN_YEARS), person()
    chat = fill(channel_of(anna), 1200)
    enrol(chat, [newcomer.id])

    newcomer.delete(f"/chats/{chat}/members/{newcomer.username}")

    assert "now keeps messages for 10 years" in notices(anna, chat)[1]["text"]
    days_pass(8)
    assert prune()["removed"] == 0


def test_now_skips_the_grace_period_without_a_second_notice():
    anna = person(count(50))
    chat = fill(channel_of(anna), 20)
    choose(anna, count(5))

    assert prune()["removed"] == 0
    assert prune("--now", "--dry-run")["removed"] == 15
    assert retention(anna, chat)["pending"]["would_remove"] == 15
    assert prune("--now")["removed"] == 15
    assert retention(anna, chat)["pending"] is None
    assert len(notices(anna, chat)) == 1


def test_the_warning_counts_what_will_have_expired_by_its_date():
    anna = person(count(50))
    chat = fill(channel_of(anna), ages=[20 * DAY, 5 * DAY, DAY])

    choose(anna, age(10 * DAY))

    assert notices(anna, chat)[0]["params"]["would_remove"] == 2
    assert len(anna.texts(chat)) == 4


def test_with_no_grace_days_a_stricter_rule_applies_at_once(settings):
    settings.TIDECHAT_RETENTION_GRACE_DAYS = 0
    anna = person(count(50))
    chat = fill(channel_of(anna), 20)

    choose(anna, count(5))

    assert [notice["code"] for notice in notices(anna, chat)] == ["retention_changed"]
    assert prune()["removed"] == 15


def test_a_direct_chat_is_told_once_and_does_not_wait():
    anna, boris = person(), person()
    chat = fill(direct_of(anna, boris), 20)

    choose(anna, count(5))
    choose(boris, count(8))
    choose(boris, count(8))

    assert [notice["text"] for notice in notices(anna, chat)] == [
        "This chat now keeps the last 8 messages: that is the largest of its members' settings."
    ]
    assert prune()["removed"] == 12


def test_a_chat_without_history_changes_silently_and_at_once():
    anna, boris = person(TEN_YEARS), person(count(2000))
    chat = channel_of(anna)
    enrol(chat, [boris.id])
    choose(anna, count(3))
    choose(boris, count(2))

    assert anna.say(chat, "first")["seq"] == 1
    assert (retention(anna, chat)["value"], retention(anna, chat)["pending"]) == (3, None)


def test_a_bot_has_no_say():
    anna = person(TEN_YEARS)
    chat = fill(channel_of(anna), 3)

    enrol(chat, [person(is_bot=True).id])

    assert notices(anna, chat) == []


def test_an_erased_account_does_not_cost_the_other_person_their_history_at_once():
    anna, boris = person(count(2)), person(count(100))
    chat = fill(direct_of(anna, boris), 20)

    User.objects.filter(pk=boris.id).update(is_erased=True)
    UserSettings.objects.filter(user=boris.id).delete()

    assert prune()["removed"] == 0
    assert retention(anna, chat)["pending"]["value"] == 2


def test_racing_processes_post_one_notice():
    anna = person(count(50))
    chat = fill(channel_of(anna), 3)
    UserSettings.objects.filter(user=anna.id).update(history_value=70)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: (refresh([chat]), connection.close()), range(6)))

    assert stored(chat) == 4


def test_an_age_starts_hiding_once_its_grace_is_over_and_the_chat_is_opened(days_pass):
    anna = person(count(50))
    chat = fill(channel_of(anna), ages=[40 * DAY, 0])
    choose(anna, age(30 * DAY))
    assert anna.read(chat)["first_seq"] == 1

    days_pass(8)

    assert retention(anna, chat)["pending"] is None
    assert anna.read(chat)["first_seq"] == 2


@pytest.mark.parametrize(
    ("old", "new", "days_old", "at_stake"),
    [
        (count(20), count(5), [0] * 30, 15),
        (age(30 * DAY), age(10 * DAY), [40, 25, 24, 20, 4, 1], 2),
        (age(30 * DAY), count(1), [40, 25, 20, 4, 1], 2),
        (count(50), age(60), [0, 0, 0], 3),
    ],
)
def test_the_warning_counts_only_what_the_change_itself_removes(old, new, days_old, at_stake):
    anna = person(old)
    chat = fill(channel_of(anna), ages=[days * DAY for days in days_old])
    [preview] = anna.post("/me/settings/preview", {"history": new._asdict()})["chats"]

    choose(anna, new)

    assert notices(anna, chat)[0]["params"]["would_remove"] == at_stake
    assert retention(anna, chat)["pending"]["would_remove"] == preview["at_stake"] == at_stake


def test_notices_about_the_rule_push_no_message_out(days_pass):
    anna = person(count(20))
    chat = fill(channel_of(anna), 20)

    choose(anna, count(5))
    fill(chat, 2)
    choose(anna, count(4))

    assert (prune()["removed"], kept(anna, chat)) == (2, 20)
    days_pass(8)
    assert (prune()["removed"], kept(anna, chat), len(notices(anna, chat))) == (16, 4, 2)
    fill(chat, 9)
    assert (prune()["removed"], stored(chat)) == (9, 4)


def test_a_warning_is_unread_and_any_other_notice_is_not():
    anna, boris = person(count(50)), person(count(2))
    chat = fill(channel_of(anna, boris), 9)
    boris.post(f"/chats/{chat}/read", {"seq": 9})

    choose(anna, count(60))
    assert boris.get(f"/chats/{chat}")["unread"] == 0
    choose(anna, count(5))
    assert boris.get(f"/chats/{chat}")["unread"] == 1


def test_a_lower_default_waits_in_a_direct_chat_too(settings, days_pass):
    anna = person()
    chat = fill(direct_of(anna, person()), 30)

    settings.TIDECHAT_HISTORY_DEFAULT_COUNT = 10

    assert prune("--dry-run", "--now")["removed"] == 20
    assert prune()["removed"] == 0
    assert notices(anna, chat)[0]["params"]["would_remove"] == 20
    days_pass(8)
    assert prune()["removed"] == 20


def test_leaving_or_removing_a_member_can_be_previewed():
    anna, keeper = person(count(5)), person(count(100))
    chat = fill(channel_of(anna, keeper), 30)
    path = f"/chats/{chat}/retention/preview/leave"

    leaving, removing = keeper.get(path), anna.get(f"{path}?username={keeper.username}")
    assert not anna.get(path)["changes"]
    keeper.get(f"{path}?username={anna.username}", status=403)
    keeper.delete(f"/chats/{chat}/members/{keeper.username}")

    warned = notices(anna, chat)[0]["params"]["would_remove"]
    assert leaving["at_stake"] == removing["at_stake"] == warned == 25
