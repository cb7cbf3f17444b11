import pytest
from django.db import transaction

from chat.models import ChatMember
from chat.rooms import membership
from chat.storage import keys
from chat.storage.client import redis

pytestmark = pytest.mark.usefixtures("any_redis")


def may_read(caller, chat):
    return bool(redis().sismember(keys.chat(chat).access, f"r{caller.id}"))


def test_a_join_that_does_not_commit_grants_nothing(anna, clara, chat):
    with transaction.atomic():
        membership.add(anna.actor, chat, "clara")
        transaction.set_rollback(True)

    assert not may_read(clara, chat)
    clara.read(chat, status=404)


def test_a_removal_that_does_not_commit_revokes_and_then_heals(anna, boris, chat):
    with transaction.atomic():
        membership.remove(anna.actor, chat, "boris")
        transaction.set_rollback(True)

    assert not may_read(boris, chat)
    assert boris.say(chat, "still here")["seq"] == 1


@pytest.mark.parametrize("lost", ["the set", "everything"])
def test_what_redis_lost_is_rebuilt_for_all(anna, boris, clara, chat, lost):
    redis().delete(keys.chat(chat).access) if lost == "the set" else redis().flushall()

    assert anna.say(chat, "hello")["author"] == "anna"
    assert may_read(boris, chat) and not may_read(clara, chat)


def test_an_edited_row_moves_access_with_it(anna, boris, clara, chat):
    member = ChatMember.objects.get(user=boris.user)
    member.user = clara.user
    member.save()

    assert may_read(clara, chat) and not may_read(boris, chat)


def test_a_row_moved_to_another_chat_takes_its_access_along(anna, boris, chat):
    other = anna.post("/chats", {"kind": "channel", "title": "other"})["id"]
    member = ChatMember.objects.get(user=boris.user)
    member.chat_id = other
    member.save()

    assert may_read(boris, other) and not may_read(boris, chat)


def test_deactivation_reaches_every_chat(boris, chat):
    for active in False, True:
        boris.user.is_active = active
        boris.user.save()
        assert may_read(boris, chat) == active
        boris.read(chat, status=200 if active else 401)
