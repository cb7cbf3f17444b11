from concurrent.futures import ThreadPoolExecutor

import pytest

from chat.history import read
from chat.history.append import append
from chat.history.record import Body
from chat.history.rewrite import rewrite

pytestmark = pytest.mark.usefixtures("any_redis")

CHAT = 7


def test_racing_changes_all_count():
    append(CHAT, Body(text="x", reactions={"👍": []}))

    def react(user_id):
        rewrite(CHAT, 1, lambda record: record.body.reactions["👍"].append(user_id))

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(react, range(40)))

    assert sorted(read.pick(CHAT, [1])[1].record.body.reactions["👍"]) == [*range(40)]
