import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from chat.errors import Conflict
from chat.factories import UserFactory
from chat.storage.client import redis
from ops.models import Installation
from ops.stores import pairing
from ops.stores.guard import guard

pytestmark = pytest.mark.usefixtures("paired")


def test_an_emptied_redis_stops_a_command_with_one_line(manage):
    UserFactory(username="anna")
    redis().flushall()
    refused = manage("create_token", "anna", check=False)
    assert (refused.returncode, refused.err) == (1, f"Error: {pairing.EMPTIED}\n")


def test_an_unused_install_takes_any_empty_redis():
    redis().flushall()
    guard()
    assert pairing.in_redis() == Installation.objects.get().token


def test_the_redis_of_another_install_is_refused():
    redis().set(pairing.KEY, "another")
    with pytest.raises(Conflict, match="another Tidechat install"):
        guard()


def test_a_new_database_beside_a_used_redis_is_refused():
    Installation.objects.all().delete()
    pairing.pair_if_new()
    with pytest.raises(Conflict, match="another Tidechat install"):
        guard()


def test_a_newer_stored_format_is_refused():
    Installation.objects.update(stored_format=99)
    with pytest.raises(Conflict, match=r"newer release of Tidechat \(stored format 99\)"):
        guard()


def test_a_newer_migration_is_refused():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("chat", "9999_future")
    try:
        with pytest.raises(Conflict, match=r"newer release of Tidechat \(migration chat.9999"):
            guard()
    finally:
        recorder.record_unapplied("chat", "9999_future")
