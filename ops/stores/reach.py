from django.db import connection

from chat.storage.client import primaries


def ping_mysql() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def ping_redis() -> None:
    for server in primaries():
        server.ping()
