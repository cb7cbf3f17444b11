"""History in a MySQL table, pruned by batched, indexed DELETEs.

Each chat's rows lie together, as they would not in a table that people wrote to. That favours it.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from django.db import connection, transaction

from retention.rule import Keep

CHATS_PER_TRANSACTION = 20
# About twice what a row and its index entry take, which leaves room for the undo log.
POOL_BYTES_PER_ROW = 400
POOL_STEP = 128 * 1024 * 1024


@contextmanager
def table(chat_ids: Sequence[int], times: Sequence[int], text: str) -> Iterator[None]:
    """With a buffer pool that holds all of it and a redo log of the same size."""
    usual = _ask("SELECT @@innodb_buffer_pool_size, @@innodb_redo_log_capacity")
    size = (len(chat_ids) * len(times) * POOL_BYTES_PER_ROW // POOL_STEP + 1) * POOL_STEP
    _resize(size, size)
    try:
        _fill(chat_ids, times, text)
        _ask("ANALYZE TABLE peer_history")
        [taken] = _ask(
            "SELECT data_length + index_length FROM information_schema.tables"
            " WHERE table_schema = DATABASE() AND table_name = 'peer_history'"
        )
        if taken > size:
            raise RuntimeError(f"The peer's table of {taken:,} bytes does not fit its buffer pool.")
        yield
    finally:
        _ask("DROP TABLE IF EXISTS peer_history")
        _resize(*usual)


def _ask(sql: str, *values: object) -> tuple:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchone()


def _resize(pool_bytes: int, log_bytes: int) -> None:
    _ask("SET GLOBAL innodb_redo_log_capacity = %s", log_bytes)
    _ask("SET GLOBAL innodb_buffer_pool_size = %s", pool_bytes)
    time.sleep(0.5)  # It starts in the background.
    while int(_ask("SHOW STATUS LIKE 'Innodb_buffer_pool_resize_status_code'")[1]):
        time.sleep(0.1)


def _fill(chat_ids: Sequence[int], times: Sequence[int], text: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TABLE peer_history (id BIGINT AUTO_INCREMENT PRIMARY KEY, chat_id BIGINT,"
            " author_id INT, sent_at BIGINT, text TEXT, INDEX (chat_id, sent_at))"
        )
        cursor.execute("CREATE TEMPORARY TABLE peer_times (sent_at BIGINT PRIMARY KEY)")
        cursor.executemany("INSERT INTO peer_times VALUES (%s)", [(at,) for at in times])
        for start in range(0, len(chat_ids), 100):
            with transaction.atomic():
                for chat_id in chat_ids[start : start + 100]:
                    cursor.execute(
                        "INSERT INTO peer_history (chat_id, author_id, sent_at, text)"
                        " SELECT %s, 1, sent_at, %s FROM peer_times",
                        [chat_id, text],
                    )
        cursor.execute("DROP TABLE peer_times")


def prune(rules: Mapping[int, Keep], now_ms: int) -> int:
    removed, remaining = 0, iter(rules.items())
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, CHATS_PER_TRANSACTION)):
            with transaction.atomic():
                for chat_id, keep in batch:
                    oldest_kept = _oldest_kept(cursor, chat_id, keep, now_ms)
                    removed += cursor.execute(
                        "DELETE FROM peer_history WHERE chat_id = %s AND sent_at < %s",
                        [chat_id, oldest_kept],
                    )
    return removed


def _oldest_kept(cursor, chat_id: int, keep: Keep, now_ms: int) -> int:
    if keep.type == "age":
        return now_ms - keep.value * 1000
    cursor.execute(
        "SELECT sent_at FROM peer_history WHERE chat_id = %s ORDER BY sent_at DESC LIMIT %s, 1",
        [chat_id, keep.value - 1],
    )
    return cursor.fetchone()[0]
