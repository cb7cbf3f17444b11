import pytest
from django.db import connection


@pytest.fixture
def two_second_statements(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "read_timeout", 2)
    connection.close()
    yield
    connection.close()
