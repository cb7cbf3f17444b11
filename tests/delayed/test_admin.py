from chat.factories import UserFactory
from chat.storage.client import redis
from delayed.store.keys import shard_of_chat
from tests.delayed.schedule import plant, run_once

PAGE = "/admin/delayed/archivedmessage/"


def test_the_page_warns_until_delivery_runs_and_shows_no_text(client, anna, chat):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    plant(anna, chat, "a secret", ahead=-5000)
    damaged = plant(anna, chat, ahead=-5000)
    redis().hset(shard_of_chat(chat).entries, damaged.id, b"junk")
    html = client.get(PAGE).text
    assert "No delivery process is alive" in html
    assert "<dt>Overdue</dt><dd>2</dd>" in html

    run_once()
    html = client.get(PAGE).text
    assert "No delivery process is alive" not in html
    assert "<dt>p99</dt>" in html
    assert f"set aside: {damaged.id}" in html
    assert "a secret" not in html


def test_it_is_for_administrators(client, anna):
    client.force_login(anna.user)
    assert client.get(PAGE).status_code == 302
