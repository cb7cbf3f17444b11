from chat.accounts.erasure import erase
from chat.models import Chat, ChatMember
from chat.storage.client import redis
from chat.storage.keys import SHARDS
from delayed.status import status
from delayed.store import writing
from delayed.store.keys import all_shards
from tests.delayed.schedule import listed, plant, run_once, schedule, upload
from tests.people import channel_of


def stored_entries():
    return sum(redis().hlen(shard.entries) for shard in all_shards())


def test_the_authors_keep_what_they_wrote_for_a_deleted_chat(anna, boris, chat):
    neighbour = channel_of(anna, id=chat + SHARDS)
    untouched = schedule(anna, neighbour)
    series = schedule(anna, chat, "hers", repeat="FREQ=DAILY", files=[upload(anna, chat)["id"]])
    anna.post(f"/delayed/{series['id']}/pause")
    plant(boris, chat, "his")
    boris.delete(f"/chats/{chat}")

    assert run_once().delivered == 0
    (other, hers), (his,) = listed(anna), listed(boris)
    assert (other, hers["text"], his["text"]) == (untouched, "hers", "his")
    assert hers["failure"]["code"] == his["failure"]["code"] == "chat_deleted"
    assert anna.client.get(hers["files"][0]["url"]).getvalue() == b"the contents"
    anna.post(f"/delayed/{hers['id']}/send", status=404)
    anna.post(f"/delayed/{hers['id']}/resume", status=404)
    anna.delete(f"/delayed/{hers['id']}")
    assert (redis().keys(f"*:chat:{chat}:*"), stored_entries()) == ([], 2)


def test_an_erased_account_takes_its_entries(anna, boris, chat):
    schedule(anna, chat)
    kept = schedule(boris, chat)
    erase(anna.id)
    assert (listed(boris), stored_entries()) == ([kept], 1)


def test_what_a_crash_left_behind_is_tidied_away(anna, boris, chat, monkeypatch):
    deleted = channel_of(boris)
    schedule(boris, deleted)
    schedule(anna, chat)
    kept = schedule(boris, chat)
    with monkeypatch.context() as crash:
        crash.setattr(writing, "remove", lambda _: 0)
        crash.setattr(writing, "fail", lambda *_: 0)
        boris.delete(f"/chats/{deleted}")
        erase(anna.id)
    assert stored_entries() == 3
    run_once()
    homeless, sound = listed(boris)
    assert (homeless["failure"]["code"], sound, stored_entries()) == ("chat_deleted", kept, 2)


def test_a_database_that_never_heard_of_the_chat_removes_nothing(anna, chat):
    schedule(anna, chat)
    for model in (ChatMember, Chat):
        model.objects.all()._raw_delete("default")
    run_once()
    assert stored_entries() == 1
    assert not status().failed
