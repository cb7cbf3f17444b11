# ruff: noqa: S608 (names cannot be parameters; they are quoted, and a backup's are checked)
"""MySQL's part of a backup: raw rows, which migrations then bring up to date like any others."""

import re

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from chat.errors import Invalid
from ops.backup.archive import Reader, Table, Writer
from ops.stores import schema

PAGE = 1000


def save(archive: Writer) -> dict[str, Table]:
    names = sorted(connection.introspection.django_table_names(only_existing=True))
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        cursor.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")
        try:
            return {name: _save_table(cursor, name, archive) for name in names}
        finally:
            cursor.execute("ROLLBACK")


def _save_table(cursor: CursorWrapper, name: str, archive: Writer) -> Table:
    key = connection.introspection.get_primary_key_column(cursor, name)
    cursor.execute(f"SELECT * FROM `{name}` ORDER BY `{key}` LIMIT {PAGE}")
    table = Table([column[0] for column in cursor.description], 0, None)
    while rows := cursor.fetchall():
        archive.add_chunk(f"mysql/{name}", rows)
        table.rows += len(rows)
        last = rows[-1][table.columns.index(str(key))]
        following = f"SELECT * FROM `{name}` WHERE `{key}` > %s ORDER BY `{key}` LIMIT {PAGE}"
        cursor.execute(following, [last])
    # Ids of deleted users stay in history, so a restored install must not give them out again.
    cursor.execute(f"SHOW CREATE TABLE `{name}`")
    if counter := re.search(r"AUTO_INCREMENT=(\d+)", cursor.fetchone()[1]):
        table.next_id = int(counter[1])
    return table


def load(archive: Reader) -> None:
    manifest = archive.manifest
    if schema.is_new() or schema.applied() != set(manifest.migrations):
        schema.rebuild_at(manifest.migrations)
    if unknown := set(manifest.tables) - set(schema.tables()):
        raise Invalid(f"The backup has a table that this release does not know: {min(unknown)}.")
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        with transaction.atomic():
            for name, table in manifest.tables.items():
                columns = ", ".join(f"`{column.replace('`', '``')}`" for column in table.columns)
                values = ", ".join(["%s"] * len(table.columns))
                cursor.execute(f"DELETE FROM `{name}`")
                for rows in archive.chunks(f"mysql/{name}"):
                    cursor.executemany(f"INSERT INTO `{name}` ({columns}) VALUES ({values})", rows)
        for name, table in manifest.tables.items():
            if table.next_id:
                cursor.execute(f"ALTER TABLE `{name}` AUTO_INCREMENT = {table.next_id}")
