from chat.accounts.erasure import erase
from chat.models import Chat, ChatMember
from chat.storage.client import redis
from chat.storage.keys import SHARDS
from delayed.store import writing
from delayed.store.keys import all_shards
from tests.delayed.schedule import listed, run_once, schedule
from tests.people import channel_of


def stored_entries():
    return sum(redis().hlen(shard.entries) for shard in all_shards())


def test_a_deleted_chat_takes_its_entries_and_no_others(anna, boris, chat):
    neighbour = channel_of(anna, id=chat + SHARDS)
    kept = schedule(anna, neighbour)
    anna.post(f"/delayed/{schedule(anna, chat, repeat='FREQ=DAILY')['id']}/pause")
    schedule(boris, chat)
    boris.delete(f"/chats/{chat}")
    assert (listed(anna), stored_entries()) == ([kept], 1)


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
        boris.delete(f"/chats/{deleted}")
        erase(anna.id)
    assert stored_entries() == 3
    run_once()
    assert (listed(boris), stored_entries()) == ([kept], 1)


def test_a_database_that_never_heard_of_the_chat_removes_nothing(anna, chat):
    schedule(anna, chat)
    for model in (ChatMember, Chat):
        model.objects.all()._raw_delete("default")
    run_once()
    assert stored_entries() == 1
