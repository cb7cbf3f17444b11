from contextlib import contextmanager
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from chat.models import ApiToken, Chat, ChatMember, User
from chat.rooms import projection
from chat.storage import keys
from chat.storage.client import redis
from ops.doctor.examine import examine
from ops.doctor.finding import Finding
from retention.models import SitePolicy
from tests.delayed.schedule import plant
from tests.people import Caller, channel_of

pytestmark = pytest.mark.usefixtures("paired")


def problems():
    return {name: one.level for name, one in examine().items() if one.level != "ok"}


def behind_redis(rows):
    """Deletes without the signals that tell Redis."""
    rows._raw_delete("default")


@contextmanager
def redis_set(name, value):
    before = redis().config_get(name)[name]
    redis().config_set(name, value)
    try:
        yield
    finally:
        redis().config_set(name, before)


def test_the_private_servers_pass(command):
    report = command("doctor")
    unwell = {check["name"] for check in report["checks"] if check["level"] != "ok"}
    assert report["ok"] and unwell - {"disk"} == {"delivery", "notifications", "search", "backup"}


@pytest.mark.parametrize(
    ("name", "value", "check", "level"),
    [
        ("maxmemory-policy", "allkeys-lru", "eviction", "error"),
        ("appendfsync", "everysec", "persistence", "warning"),
        ("aof-load-truncated", "yes", "persistence", "warning"),
        ("appendonly", "no", "persistence", "error"),
        ("maxmemory", "0", "memory", "warning"),
        ("maxmemory", "1", "memory", "error"),
    ],
)
def test_a_risky_redis_setting_is_named_with_its_fix(name, value, check, level):
    with redis_set(name, value):
        finding = examine()[check]
    assert finding.level == level and name in finding.fix


def test_a_table_that_cannot_hold_emoji_is_named():
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE narrow (word TEXT) CHARACTER SET utf8mb3")
        finding = examine()["charset"]
        cursor.execute("DROP TABLE narrow")
    assert (finding.level, finding.text) == ("error", "Emoji cannot be stored in: narrow.")


def test_stopped_crons_are_noticed(command):
    anna = Caller()
    plant(anna, channel_of(anna), ahead=-60_000)
    SitePolicy.objects.create(automatic=True)
    assert problems()["pruning"] == "warning"
    command("prune_history")
    assert "pruning" not in problems()
    with pytest.raises(CommandError, match="Delivery is not running: 1 overdue"):
        command("doctor")


def test_a_redis_that_is_down_is_one_finding(settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/gone"
    findings = examine()
    assert [name for name, one in findings.items() if one.level == "error"] == ["redis"]


@pytest.mark.usefixtures("any_redis")
def test_what_mysql_has_revoked_is_revoked_in_redis():
    anna, boris, carla = Caller(), Caller(), Caller()
    chat = channel_of(anna, boris, carla, private=True)
    anna.say(chat, "hello")
    behind_redis(ChatMember.objects.filter(user=boris.id))
    behind_redis(ApiToken.objects.filter(user=carla.id))
    User.objects.filter(pk=anna.id).update(display_name="Renamed")
    assert boris.texts(chat) == carla.texts(chat) == ["hello"]

    assert examine()["access"].text == "Redis differed from MySQL about 1 chats and 2 accounts."
    boris.read(chat, status=404)
    carla.read(chat, status=401)
    assert anna.read(chat)["messages"][0]["author_name"] == "Renamed"
    assert "access" not in problems()


def test_half_a_deletion_is_finished_but_a_lost_row_costs_no_history(command):
    anna = Caller()
    deleted, lost = channel_of(anna), channel_of(anna)
    for chat in deleted, lost:
        anna.say(chat, "hello")
    behind_redis(ChatMember.objects.all())
    behind_redis(Chat.objects.all())
    projection.project(deleted, grant=False)

    for _ in range(2):
        assert problems()["leftovers"] == "error"
    assert [redis().llen(keys.chat(chat).history) for chat in (deleted, lost)] == [0, 1]
    assert command("doctor", "--accept-loss")["ok"]
    assert not redis().exists(keys.chat(lost).history)


def test_a_deleted_chat_needs_no_repair(settings):
    settings.TIDECHAT_RATE_LIMITS = True
    anna = Caller()
    chat = channel_of(anna)
    anna.say(chat, "hello", client_id="first")
    anna.delete(f"/chats/{chat}")

    assert examine()["leftovers"].level == "ok"


def test_an_emptied_redis_can_be_accepted(command):
    anna = Caller()
    chat = channel_of(anna)
    redis().flushall()
    assert problems()["stores"] == "error"
    assert command("doctor", "--accept-loss")["ok"]
    assert anna.say(chat, "again")["seq"] == 1


def test_a_history_that_disagrees_with_itself_is_an_error_until_accepted(command):
    anna = Caller()
    sound, damaged = channel_of(anna), channel_of(anna)
    for chat in sound, damaged, damaged:
        anna.say(chat, "hello")
    redis().rpop(keys.chat(damaged).history)

    with pytest.raises(
        CommandError, match=f"of 1 chats .* In chat {damaged}: it ends at message 1"
    ):
        command("doctor")
    assert command("doctor", "--accept-loss")["ok"]
    assert anna.texts(damaged) == ["hello"]


def test_a_long_path_is_printed_whole(monkeypatch):
    path = "/srv/[data]/" + "long-name/" * 20
    findings = {"disk": Finding("warning", f"Look in {path}")}
    monkeypatch.setattr("ops.management.commands.doctor.examine", lambda: findings)
    call_command("doctor", stdout=(printed := StringIO()))
    assert path in "".join(printed.getvalue().split())
