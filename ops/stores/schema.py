"""MySQL's tables, and the migrations that made them."""

import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from chat.errors import Conflict
from chat.storage.mysql.long_statements import long_statements
from chat.storage.mysql_lock import mysql_lock

Migration = tuple[str, str]

# MySQL cannot roll back a CREATE TABLE. This table is made first in an empty database and
# dropped last, so whatever stands beside it may be thrown away.
UNFINISHED = "tidechat_unfinished"


def tables() -> list[str]:
    return connection.introspection.table_names()


def foreign_tables() -> set[str]:
    labels = tuple(f"{app.label}_" for app in apps.get_app_configs())
    return {name for name in tables() if not name.startswith((*labels, "django_"))}


def is_new() -> bool:
    existing = tables()
    return not existing or UNFINISHED in existing


def applied() -> set[Migration]:
    return set(MigrationLoader(connection).applied_migrations)


def pending() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(step) for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def refuse_unknown(migrations: Collection[Migration], holder: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(old for one in on_disk.values() for old in one.replaces)}
    labels = {app for app, _ in known}
    if unknown := sorted(one for one in migrations if one not in known and one[0] in labels):
        raise newer_release(holder, f"migration {'.'.join(unknown[0])}")


def newer_release(holder: str, sign: str) -> Conflict:
    return Conflict(f"{holder} comes from a newer release of Tidechat ({sign}). Upgrade Tidechat.")


def migrate() -> None:
    if not is_new() and not pending():
        return
    with _alone():
        if is_new():
            sys.stderr.write("Creating the tables (once)...\n")
            with _from_nothing():
                call_command("migrate", verbosity=0, skip_checks=True)
        elif steps := pending():
            sys.stderr.write(f"Upgrading the database: {', '.join(steps)}...\n")
            call_command("migrate", verbosity=0, skip_checks=True)


def rebuild_at(migrations: Collection[Migration]) -> None:
    """Replaces all tables with empty ones, as they were after these migrations."""
    with _alone(), _from_nothing():
        executor = MigrationExecutor(connection)
        nodes = [node for key, node in executor.loader.graph.node_map.items() if key in migrations]
        latest = [node for node in nodes if not node.children.intersection(nodes)]
        executor.migrate([node.key for node in latest])


@contextmanager
def _from_nothing() -> Iterator[None]:
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {UNFINISHED} (id INT PRIMARY KEY)")
        for table in set(tables()) - {UNFINISHED}:
            cursor.execute(f"DROP TABLE `{table}`")
    yield
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {UNFINISHED}")


@contextmanager
def _alone() -> Iterator[None]:
    """Commands that start together migrate one after the other."""
    busy = Conflict("Another command has been migrating the database for an hour.")
    with long_statements(), mysql_lock("migrate", wait=3600, otherwise=busy):
        yield
