import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from chat.storage.mysql.base import DatabaseWrapper

# Ends only if every call does.
FREEZE_AND_ASK = """
import os, signal
from django.conf import settings
from django.db import OperationalError, connection
connection.cursor().execute("SELECT 1")
os.kill({pid}, signal.SIGSTOP)
print(settings.MYSQL_DRIVER)
for stage in "statement", "connecting":
    try:
        connection.cursor().execute("SELECT SLEEP(0.5)")
    except OperationalError:
        print(stage)
        connection.close()
"""


def test_every_connection_has_deadlines():
    options = connection.get_connection_params()
    assert all(0 < options[f"{call}_timeout"] <= 10 for call in ("connect", "read", "write"))


@pytest.mark.parametrize("driver", ["mysqlclient", "PyMySQL"])
def test_a_frozen_server_fails_each_call(commands, tmp_path, driver):
    if driver == "PyMySQL":
        (tmp_path / "MySQLdb.py").write_text("raise ImportError")
    else:
        pytest.importorskip("MySQLdb._mysql")
    url = commands.env["DATABASE_URL"] + "&read_timeout=2&connect_timeout=2"
    code = FREEZE_AND_ASK.format(pid=commands.pid("mysql"))
    try:
        said = commands.python(code, {"DATABASE_URL": url, "PYTHONPATH": str(tmp_path)})
    finally:
        commands.thaw("mysql")
    assert said.split() == [driver, "statement", "connecting"]


def test_at_a_silent_server_one_thread_waits_for_all():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = {"HOST": "127.0.0.1", "PORT": silent.getsockname()[1]}
        options = {"OPTIONS": {"connect_timeout": 2, "read_timeout": 2}}

        def connect(_=None):
            with pytest.raises(OperationalError):
                DatabaseWrapper(connection.settings_dict | address | options).ensure_connection()

        connect()
        with ThreadPoolExecutor(12) as threads:
            list(threads.map(connect, range(12)))
        silent.setblocking(False)
        attempts = 0
        with pytest.raises(BlockingIOError):  # noqa: PT012
            while True:
                silent.accept()[0].close()
                attempts += 1
    assert 2 <= attempts <= 4
    connection.close()
    connection.ensure_connection()
