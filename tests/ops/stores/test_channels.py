from urllib.parse import urlsplit

import pytest

from chat.storage.client import redis
from ops.doctor.examine import examine


@pytest.fixture
def url_of_user(settings):
    admin, address = redis(), urlsplit(settings.REDIS_URL).path

    def make(*rules):
        admin.execute_command("ACL", "SETUSER", "chat", "on", ">secret", "~*", "+@all", *rules)
        return f"unix://chat:secret@{address}"

    yield make
    admin.acl_deluser("chat")


@pytest.mark.parametrize(
    ("rules", "channel"),
    [
        (["resetchannels"], "tc:0:events,"),
        (["&tc:0:events"], "tc:0:events:delayed,"),
        (["&tc:*", "-subscribe"], "tc:0:events,"),
    ],
)
def test_a_user_without_a_channel_is_told_which(url_of_user, settings, rules, channel):
    settings.REDIS_URL = url_of_user(*rules)
    assert channel in examine()["channels"].text
    url_of_user("&tc:*", "+@pubsub")
    assert examine()["channels"].level == "ok"


def test_serve_refuses_to_start(url_of_user, manage):
    process = manage("serve", "--port", 0, env={"REDIS_URL": url_of_user()}, check=False)
    assert process.returncode == 1
    assert process.err.startswith("Error: The ACL of the Redis user does not allow the channel")
