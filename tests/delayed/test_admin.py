from chat.factories import UserFactory
from chat.storage.client import redis
from delayed.models import ArchivedMessage
from delayed.store.keys import shard_of_chat
from tests.delayed.schedule import plant, run_once
from tests.people import Caller, channel_of, direct_of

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


def test_the_archive_names_chats_and_people_and_is_searched_by_them(client, anna):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    vera = Caller("vera", display_name="Vera <b>Orlova")
    launch, gone = channel_of(anna, vera, title="launch"), channel_of(anna)
    entry = plant(vera, launch)
    for chat_id in (launch, direct_of(anna, vera), gone):
        plant(anna, chat_id)
    run_once()
    anna.delete(f"/chats/{gone}")

    def found(typed):
        rows = client.get(PAGE, {"q": typed}).context["cl"].result_list
        return {(row.chat_id, row.author_id) for row in rows}

    html = client.get(PAGE).text
    for name in ("launch", "Vera &lt;b&gt;Orlova (@vera)", f"Deleted chat {gone}"):
        assert name in html
    assert found("#launch") == {(launch, anna.id), (launch, vera.id)}
    assert found("orlova launch") == found(entry.id) == {(launch, vera.id)}
    assert found("@vera") == {(launch, vera.id), (direct_of(anna, vera), anna.id)}
    assert found("nobody") == set()
    row = ArchivedMessage.objects.get(entry_id=entry.id)
    assert "Orlova (@vera)" in client.get(f"{PAGE}{row.pk}/change/").text
