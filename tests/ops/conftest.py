import io
import json

import pytest
from django.core.management import call_command

from ops.stores import pairing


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
