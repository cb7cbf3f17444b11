from pathlib import Path

import pytest
from django.core.management import CommandError

from chat.history.span import span
from chat.models import UserSettings
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.locks import Lock
from retention import runs
from retention.models import PruneRun, SitePolicy
from tests.people import channel_of
from tests.retention.chats import fill, person, prune, run, stored
from tests.retention.strategies import count


@pytest.fixture
def anna():
    return person(count(2))


def everything_in_redis():
    return {key: redis().dump(key) for key in redis().scan_iter("tc:{s*")}


def test_the_table_says_what_went_and_why(anna, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    fill(channel_of(anna, title="[red]plans"), 9)

    text = run("prune_history")

    for words in ("[red]plans", "keeps the last 2 messages", "largest of its members' settings"):
        assert words in text
    assert "Removed 7 messages from 1 of 1 chats." in text


def test_a_dry_run_changes_nothing(anna, tmp_path):
    fill(channel_of(anna), 9)
    UserSettings.objects.update(history_value=1)
    before = everything_in_redis()

    assert prune("--dry-run", "--now", "--archive-to", tmp_path / "new")["removed"] == 8

    assert everything_in_redis() == before
    assert not PruneRun.objects.exists()
    assert not (tmp_path / "new").exists()


def test_one_chat(anna):
    one, other = fill(channel_of(anna), 9), fill(channel_of(anna), 9)

    assert prune("--chat", one)["chats"] == 1
    assert (stored(one), stored(other)) == (2, 9)
    with pytest.raises(CommandError, match="There is no chat 0"):
        prune("--chat", 0)


def test_a_scheduled_run_waits_for_an_administrators_choice(anna, days_pass):
    fill(channel_of(anna), 9)
    assert prune("--scheduled")["removed"] == 0
    SitePolicy(automatic=False).save()
    assert "off" in prune("--scheduled")["skipped"]

    SitePolicy.objects.update(automatic=True)

    assert prune("--scheduled")["removed"] == 0
    days_pass(8)
    assert prune("--scheduled")["removed"] == 7


def test_it_goes_on_past_broken_chats_then_fails_naming_them(anna, manage):
    boris = person(count(2))
    chats = [fill(channel_of(who), 1100) for who in (anna, anna, anna, boris, anna)]
    wrong_list, wrong_index, wrong_rule, _wrong_setting, healthy = chats
    redis().set(keys.chat(wrong_list).history, "not a list")
    redis().set(keys.chat(wrong_index).pins, "not a set")
    redis().hset(keys.chat(wrong_rule).meta, "standing", "?")
    UserSettings.objects.filter(user=boris.id).update(history_type="size")

    process = manage("prune_history", "--json", check=False)

    assert process.returncode == 1
    assert [chat["id"] for chat in process.json()["pruned"]] == [healthy]
    for chat in chats[:-1]:
        assert f"Could not prune chat {chat}: " in process.err
    assert [stored(chat) for chat in chats[1:]] == [1100, 1100, 1100, 2]
    assert runs.last_run().failed == 4


def test_each_run_is_recorded_without_text(anna):
    chat = fill(channel_of(anna), 9)

    prune("--now")

    record = runs.last_run()
    assert (record.chats, record.removed, record.options) == (1, 7, "--now")
    assert record.batches.get().pruned == [[chat, 7, "count", 2, "largest"]]


def test_a_surplus_run_names_the_one_that_is_running(anna, monkeypatch):
    monkeypatch.setattr(runs, "LOCK_SECONDS", 0.1)
    chat, lock = fill(channel_of(anna), 9), Lock("prune_history", seconds=60)
    lock.acquire()

    assert lock.owner in prune()["skipped"]
    assert stored(chat) == 9


def test_a_killed_run_can_be_run_again_and_its_archives_are_whole(anna, spawn, tmp_path):
    chat = fill(channel_of(anna), 40_000)
    process = spawn("prune_history", "--archive-to", tmp_path)
    process.wait_for(lambda: any(tmp_path.glob("*.gz")))
    process.kill_all()

    assert "skipped" not in prune("--archive-to", tmp_path)

    assert stored(chat) == 2
    run("restore_history", tmp_path)
    assert span(chat).first_stored == 1
    assert anna.texts(chat, "after=9999&limit=2") == ["message 10000", "message 10001"]


def test_rewriting_the_aof_clears_the_text_from_redis_files(anna):
    chat = channel_of(anna)
    for text in ("a doomed sentence", "b", "c"):
        anna.say(chat, text)
    directory = Path(redis().config_get("dir")["dir"])

    def on_disk():
        return any(b"a doomed sentence" in file.read_bytes() for file in directory.rglob("*.aof*"))

    prune()
    assert on_disk()
    prune("--rewrite-aof")
    assert not on_disk()
