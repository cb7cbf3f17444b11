from contextlib import closing

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chat.errors import Conflict
from chat.storage.mysql_lock import mysql_lock


@pytest.mark.usefixtures("two_second_statements")
def test_it_waits_for_an_older_release_longer_than_a_statement_may():
    with closing(connection.copy()) as other:
        other.cursor().execute("SELECT GET_LOCK(MD5(CONCAT(DATABASE(), ' import')), 0)")
        with pytest.raises(Conflict), mysql_lock("import", wait=3, otherwise=Conflict("busy")):
            pass
    with mysql_lock("import", wait=60, otherwise=Conflict("busy")):
        pass


def test_it_needs_no_md5_of_the_server():
    with CaptureQueriesContext(connection) as seen, mysql_lock("a", wait=0, otherwise=Conflict("")):
        pass
    assert len(seen) == 2 and not any("MD5" in query["sql"] for query in seen)
