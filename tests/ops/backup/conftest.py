import pytest

from chat.storage.client import primaries
from tests.fixtures.database import empty_stores


@pytest.fixture
def lose_everything(shared_install):
    def lose():
        empty_stores(shared_install)
        for server in primaries():
            server.flushall()

    return lose
