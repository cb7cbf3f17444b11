import pytest
from django.db import OperationalError, connection

from ops import launch
from ops.stores import schema

pytestmark = pytest.mark.usefixtures("two_second_statements")


def slow_statement(*_, **__):
    with connection.cursor() as cursor:
        cursor.execute("SELECT SLEEP(2.5)")


def test_a_migration_may_outlast_the_deadline_and_nothing_after_it(monkeypatch):
    monkeypatch.setattr(schema, "pending", lambda: ["a slow one"])
    monkeypatch.setattr(schema, "call_command", slow_statement)
    schema.migrate()
    with pytest.raises(OperationalError, match="Lost connection"):
        slow_statement()


def test_so_may_the_migrate_command(monkeypatch):
    monkeypatch.setattr(launch, "load", lambda with_views: None)
    monkeypatch.setattr(launch.lease, "keep_supervised", lambda: None)
    monkeypatch.setattr(launch, "execute_from_command_line", slow_statement)
    launch.launch(["manage.py", "migrate"])
    with pytest.raises(OperationalError, match="Lost connection"):
        launch.launch(["manage.py", "showmigrations"])
