import json

SET_UP = """
from attention.notifier import summaries
from attention.gathering import Item
from chat.history.read import Entry
from chat.models import Chat, User
summaries.hold([Item(User(pk=1), Chat(pk=2), Entry(3, None), None)], 0)
"""
STATE = """
import json
from attention.notifier import summaries
from attention.push.vapid import site_key
from chat.storage.client import redis
print(json.dumps([site_key().public, redis().zcard(summaries.HELD), summaries.SUMMARIES.size()]))
"""


def test_the_key_and_what_waits_survive_a_restore(new_install, tmp_path):
    old, new = new_install(), new_install()
    old.python("from tests.people import Caller; Caller()")
    before = json.loads(old.python(SET_UP + STATE))
    old.manage("backup", tmp_path / "backup.zip")
    new.manage("restore", tmp_path / "backup.zip")
    assert json.loads(new.python(STATE)) == before == [before[0], 1, 1]
