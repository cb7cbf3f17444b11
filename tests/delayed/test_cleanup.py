from chat.models import Chat, User
from chat.storage.client import redis
from chat.storage.keys import SHARDS
from delayed.store.keys import shelves
from tests.delayed.schedule import listed, run_once, schedule
from tests.people import channel_of


def stored_entries():
    return sum(redis().hlen(shelf.entries) for shelf in shelves())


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
    anna.user.is_erased, anna.user.is_active = True, False
    anna.user.save()
    assert (listed(boris), stored_entries()) == ([kept], 1)


def test_what_a_crash_left_behind_is_tidied_away(anna, boris, chat):
    lost_chat = channel_of(boris)
    schedule(boris, lost_chat)
    schedule(anna, chat)
    kept = schedule(boris, chat)
    # Neither of these sends a signal.
    User.objects.filter(pk=anna.id).update(is_erased=True)
    for rows in (Chat.objects.get(pk=lost_chat).members.all(), Chat.objects.filter(pk=lost_chat)):
        rows._raw_delete("default")
    run_once()
    assert (listed(boris), stored_entries()) == ([kept], 1)
