import pytest

from chat.history.damage import KEY_TYPES, is_damaged
from chat.storage import keys
from chat.storage.client import redis
from tests.people import channel_of


@pytest.mark.parametrize("name", ["history", "meta", "access", "read", "mentions"])
def test_a_key_of_the_wrong_type_is_damage(anna, name):
    chat = channel_of(anna)
    anna.say(chat, "Hello, @anna")
    assert not is_damaged(chat)
    redis().set(getattr(keys.chat(chat), name), "something else")
    assert is_damaged(chat)


def test_each_key_of_a_chat_has_its_type():
    assert {keys.in_chat(1, name) for name in KEY_TYPES} == set(keys.owned_by_chat(1))
