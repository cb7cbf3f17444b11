import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import settings as hypothesis_settings

from chat.factories import ChatFactory, UserFactory
from chat.history.append import append
from chat.history.record import Body
from chat.history.span import span
from chat.models import Chat, UserSettings
from chat.rooms.membership import enrol
from chat.storage import keys
from chat.storage.client import redis
from retention import holds, measure, refresh
from retention.models import SitePolicy
from retention.prune import Options
from retention.prune import prune as prune_chats
from retention.rule import decide
from tests.fixtures.waiting import wait_until
from tests.people import channel_of, direct_of
from tests.properties import seeded
from tests.retention import strategies
from tests.retention.chats import (
    choose,
    fill,
    kept,
    notices,
    person,
    prune,
    retention,
    send_picture,
    stored,
)
from tests.retention.strategies import DAY, age, count, removed_by

YEAR = 365 * DAY


@pytest.fixture(autouse=True)
def _small_default(settings):
    settings.TIDECHAT_HISTORY_DEFAULT_COUNT = 10


@pytest.mark.parametrize(
    ("one", "other", "left"),
    [
        (count(3), count(7), 7),
        (age(5 * DAY), age(2 * DAY), 5),
        (count(3), age(15 * DAY), 3),
        (count(3), None, 10),
        (count(12), None, 12),
        (age(15 * DAY), None, 10),
        (None, None, 10),
    ],
)
def test_a_direct_chat_keeps_what_each_row_of_the_rule_says(one, other, left):
    anna, boris = person(one), person(other)
    chat = fill(direct_of(anna, boris), ages=[day * DAY + 60 for day in range(20)])

    assert retention(anna, chat)["would_remove"] == 20 - left
    assert prune("--dry-run")["removed"] == 20 - left
    assert stored(chat) == 20
    assert prune()["removed"] == 20 - left
    assert stored(chat) == left
    assert boris.texts(chat) == [f"message {seq}" for seq in range(21 - left, 21)]


@hypothesis_settings(seeded, max_examples=30)
@given(chat=strategies.choices, site=strategies.sites, ages=strategies.ages)
def test_the_preview_equals_the_run_and_a_second_prune_removes_nothing(chat, site, ages):
    floor_count, floor_age, ceiling_count, ceiling_age = site.limits
    days = (seconds and seconds // DAY for seconds in (floor_age, ceiling_age))
    SitePolicy.objects.all()._raw_delete("default")
    SitePolicy.objects.bulk_create(
        [SitePolicy(1, False, None, False, floor_count, next(days), ceiling_count, next(days))]
    )
    users = UserFactory.create_batch(len(chat.members))
    for user, keep in zip(users, chat.members, strict=True):
        if keep:
            UserSettings.objects.create(user=user, history_type=keep.type, history_value=keep.value)
    kind = "direct" if chat.kind == "direct" else "channel"
    chat_id = ChatFactory(kind=kind).pk
    enrol(chat_id, [user.pk for user in users])
    prune_chats([chat_id], Options())
    fill(chat_id, ages=ages)
    rule = decide(chat._replace(kind=kind, own_rule=None), site._replace(default_count=10))

    preview = prune_chats([chat_id], Options(dry_run=True))
    run = prune_chats([chat_id], Options())

    assert preview.removed == run.removed == removed_by(rule.bounds, ages)
    assert stored(chat_id) == len(ages) - run.removed
    assert prune_chats([chat_id], Options()).removed == 0


@pytest.mark.parametrize(
    ("seconds", "removed"), [(1095 * DAY, 1), (100 * YEAR, 0), (999 * YEAR, 0)]
)
def test_long_ages_do_not_overflow(seconds, removed):
    anna = person(age(seconds))
    chat = fill(channel_of(anna), ages=[1096 * DAY, 1094 * DAY, 0])

    assert prune()["removed"] == removed
    assert len(anna.texts(chat)) == 3 - removed


def test_a_silent_chat_and_one_without_members_are_pruned_like_any_other():
    silent = fill(channel_of(person(age(30 * DAY))), ages=[YEAR] * 4)
    deserted = fill(ChatFactory().pk, 25)

    assert prune()["removed"] == 19
    assert (stored(silent), stored(deserted)) == (0, 10)


def test_a_hold_set_while_a_prune_runs_saves_the_chat(monkeypatch):
    anna = person(count(2))
    held, other = fill(channel_of(anna), 9), fill(channel_of(anna), 9)
    measure_now, pending = measure.first_kept, [held]

    def hold_after_measuring(plans, failures):
        counts = measure_now(plans, failures)
        if plans and pending:
            holds.hold(anna.actor, pending.pop())
        return counts

    monkeypatch.setattr(measure, "first_kept", hold_after_measuring)

    assert prune()["removed"] == 7
    assert (span(held).first_stored, span(other).first_stored) == (1, 8)


def test_an_edit_just_below_the_first_seq_changes_nothing():
    anna = person(count(2))
    chat = channel_of(anna)
    for text in "abcd":
        anna.say(chat, text)
    prune()

    anna.patch(f"/chats/{chat}/messages/2", {"text": "changed"}, status=404)

    assert anna.texts(chat) == ["c", "d"]


def test_pruned_means_gone():
    anna, boris = person(count(2)), person(count(2), "boris")
    chat = channel_of(anna, boris)
    file = send_picture(anna, chat, "@boris the secret plan")["files"][0]
    anna.put(f"/chats/{chat}/messages/1/pin")
    anna.say(chat, "an answer", reply_to=1)
    anna.say(chat, "more")
    assert len(list(settings.MEDIA_ROOT.glob("attachments/*/*"))) == 2
    assert [boris.get(f"/chats/{chat}")[name] for name in ("unread", "mentions")] == [3, 1]

    prune()

    assert list(settings.MEDIA_ROOT.glob("attachments/*/*")) == []
    assert boris.client.get(file["url"]).status_code == 404
    assert boris.get("/search?q=secret")["messages"] == []
    assert boris.get(f"/chats/{chat}/pins")["messages"] == []
    assert [boris.get(f"/chats/{chat}")[name] for name in ("unread", "mentions")] == [2, 0]
    late_reply = boris.say(chat, "too late", reply_to=1)
    for reply in (boris.read(chat)["messages"][0], late_reply):
        assert (reply["reply_to"]["gone"], reply["reply_to"]["text"]) == (True, "")


def test_a_cleared_setting_no_longer_applies():
    anna, boris = person(count(2)), person(count(2))
    chat = fill(direct_of(anna, boris), 8)

    choose(anna, None)

    assert prune()["removed"] == 0
    assert retention(anna, chat)["value"] == 10


def test_seqs_continue_after_everything_is_pruned():
    anna = person(age(DAY))
    chat = fill(channel_of(anna), ages=[2 * DAY] * 5)
    prune()
    page = anna.read(chat)

    assert (page["first_seq"], page["last_seq"], stored(chat)) == (6, 5, 0)
    assert anna.say(chat, "again")["seq"] == 6


def test_messages_sent_during_a_prune_are_not_lost():
    anna = person(age(DAY))
    chat = fill(channel_of(anna), ages=[2 * DAY] * 25_000)
    sent = []

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(lambda: (prune(), connection.close())[0])
        while not running.done():
            sent.append(append(chat, Body(text="live")).seq)

    assert running.result()["removed"] == 25_000
    assert sent == list(range(25_001, 25_001 + stored(chat)))


def test_expired_messages_are_hidden_at_once_stay_hidden_and_are_counted_by_the_prune():
    anna, boris = person(age(1)), person(age(1))
    chat = direct_of(anna, boris)
    for text in "abc":
        anna.say(chat, text)
    wait_until(lambda: not boris.texts(chat))
    assert retention(anna, chat)["would_remove"] == prune("--dry-run")["removed"] == 3

    choose(anna, age(YEAR))
    anna.say(chat, "stays")
    time.sleep(1.1)

    assert boris.texts(chat)[1:] == ["stays"]
    assert retention(anna, chat)["would_remove"] == prune()["removed"] == 3
    assert boris.read(chat)["first_seq"] == span(chat).first_stored == 4


def test_a_change_whose_signal_was_lost_is_announced_by_the_prune_and_counted_by_the_preview():
    anna, boris = person(count(8)), person(count(2))
    direct, channel = fill(direct_of(anna, boris), 9), fill(channel_of(anna, boris), 9)
    UserSettings.objects.filter(user=anna.id).update(history_value=3)

    preview = prune("--dry-run")
    assert notices(anna, direct) == notices(anna, channel) == []
    run = prune()

    assert preview["pruned"] == run["pruned"]
    assert (kept(anna, direct), kept(anna, channel)) == (8, 8)
    assert [chat["id"] for chat in run["waiting"]] == [direct, channel]
    assert len(notices(anna, direct)) == len(notices(anna, channel)) == 1
    assert prune()["removed"] == 0


def test_a_chat_that_was_never_given_a_rule_gets_a_grace_period():
    anna = person(count(2))
    chat = fill(channel_of(anna), 9)
    redis().hdel(keys.chat(chat).meta, "standing")

    assert prune()["removed"] == 0
    assert [notice["code"] for notice in notices(anna, chat)] == ["retention_pending"]


def test_queries_grow_with_batches_not_with_chats():
    def queries_with(more_chats):
        Chat.objects.bulk_create(Chat() for _ in range(more_chats))
        chat_ids = [fill(chat_id, 11) for chat_id in Chat.objects.values_list("pk", flat=True)]
        with CaptureQueriesContext(connection) as queries:
            assert len(prune_chats(chat_ids, Options()).pruned) == len(chat_ids)
        return len(queries)

    assert queries_with(2) == queries_with(60) == 4


def test_it_works_when_redis_is_full():
    anna = person(count(50))
    chat = fill(channel_of(anna), 99)
    UserSettings.objects.filter(user=anna.id).update(history_value=60)

    redis().config_set("maxmemory", 1)
    try:
        result = prune()
    finally:
        redis().config_set("maxmemory", 0)

    assert (result["removed"], kept(anna, chat), len(notices(anna, chat))) == (39, 60, 1)


def test_many_batches_on_a_cluster(on_cluster, monkeypatch, tmp_path):
    monkeypatch.setattr(refresh, "BATCH", 7)
    anna = person(count(2))
    chats = [fill(channel_of(anna), 9) for _ in range(20)]
    choose(anna, count(4))

    result = prune("--archive-to", tmp_path)

    assert (result["chats"], result["removed"]) == (20, 20 * 5)
    assert {kept(anna, chat) for chat in chats} == {4}
