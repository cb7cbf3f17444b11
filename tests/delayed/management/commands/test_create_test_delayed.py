import io
import json
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command

from chat.models import User
from delayed.store import reading
from tests.delayed.schedule import deliver, texts_in


def create(*args):
    out = io.StringIO()
    call_command("create_test_delayed", "--json", *args, stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue())


def test_2000_messages_from_new_users_are_due_evenly_over_a_minute(anna, chat):
    result = create()
    authors = User.objects.filter(username__in=result["members"])
    entries = reading.in_due_order([one for user in authors for one in reading.of_author(user.pk)])
    assert len(entries) == result["created"] == 2000
    assert {later.due_ms - earlier.due_ms for earlier, later in pairwise(entries)} == {30}
    assert {entry.chat_id for entry in entries} == {result["chat_id"]} != {chat}
    assert "anna" not in result["members"]


def test_a_seed_repeats_the_texts_in_a_new_channel():
    first, second = (create("--count=30", "--spread=0", "--seed=1")["chat_id"] for _ in range(2))
    assert deliver().delivered == 60
    assert first != second
    assert texts_in(first) == texts_in(second)


@pytest.mark.parametrize("flag", ["--count=0", "--count=-1", "--spread=-1", "--spread=nan"])
def test_a_bad_number_is_named(flag):
    with pytest.raises(CommandError, match=flag.partition("=")[0]):
        create(flag)
    assert not User.objects.exists()
