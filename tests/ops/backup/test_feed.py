from random import Random

import pytest

from ops.stores import pairing
from tests.chat.history.mirror import Mirror, change_something
from tests.people import Caller, channel_of


@pytest.mark.usefixtures("any_redis")
@pytest.mark.parametrize("changes_seen_since", [0, 30])
def test_a_follower_ends_right_after_a_restore(
    command, tmp_path, lose_everything, changes_seen_since
):
    pairing.pair()
    chance, anna = Random(0), Caller()
    chat_ids = [channel_of(anna) for _ in range(3)]
    mirror = Mirror(chat_ids)

    def change_and_follow(times):
        for _ in range(times):
            change_something(chance, chat_ids)
        mirror.follow_to_the_end()

    change_and_follow(30)
    command("backup", tmp_path / "backup.zip")
    change_and_follow(changes_seen_since)
    lose_everything()
    command("restore", tmp_path / "backup.zip")
    change_and_follow(5)

    assert mirror.texts and mirror.is_right()
