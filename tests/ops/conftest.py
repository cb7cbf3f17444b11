import io
import json

import pytest
from django.core.management import call_command

from chat.storage.client import primaries
from ops.stores import pairing
from tests.fixtures.database import empty_stores


@pytest.fixture
def paired():
    pairing.pair()


@pytest.fixture
def command():
    """Runs a command in this process, and returns its JSON."""

    def run(*args):
        out = io.StringIO()
        call_command(*map(str, args), "--json", stdout=out, stderr=io.StringIO())
        return json.loads(out.getvalue())

    return run


@pytest.fixture
def lose_everything(shared_install):
    def lose():
        empty_stores(shared_install)
        for server in primaries():
            server.flushall()

    return lose
