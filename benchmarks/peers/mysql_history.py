"""History in a MySQL table, pruned by batched, indexed DELETEs.

Each chat's rows lie together, as they would not in a table that people wrote to. That favours it.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from django.db import connection, transaction

from retention.rule import Keep

CHATS_PER_TRANSACTION = 20


def fill(chat_ids: Sequence[int], times: Sequence[int], text: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TABLE peer_history (id BIGINT AUTO_INCREMENT PRIMARY KEY, chat_id BIGINT,"
            " author_id INT, sent_at BIGINT, text TEXT, INDEX (chat_id, sent_at))"
        )
        cursor.execute("CREATE TEMPORARY TABLE peer_times (sent_at BIGINT PRIMARY KEY)")
        cursor.executemany("INSERT INTO peer_times VALUES (%s)", [(time,) for time in times])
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


def drop() -> None:
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE IF EXISTS peer_history")


def _oldest_kept(cursor, chat_id: int, keep: Keep, now_ms: int) -> int:
    if keep.type == "age":
        return now_ms - keep.value * 1000
    cursor.execute(
        "SELECT sent_at FROM peer_history WHERE chat_id = %s ORDER BY sent_at DESC LIMIT %s, 1",
        [chat_id, keep.value - 1],
    )
    return cursor.fetchone()[0]
