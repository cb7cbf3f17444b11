from itertools import count

import pytest

from chat.history.record import Body
from chat.models import Chat
from tests.people import channel_of
from tests.vk_pipeline.conftest import CommunityFactory
from vk_pipeline.desk import tracking
from vk_pipeline.desk.filing import filing

_ids = count(1)


def from_vk(community, peer_id, text="Hello", name="Vera Pavlova", at=None, **mark):
    origin = {"group_id": community.group_id, "peer_id": peer_id, "id": next(_ids), **mark}
    return Body(text=text, author_name=name, original_time=at, extra={"vk": origin})


def write(community, peer_id, *arguments, **options):
    """Stores a message from VK, and returns its seq."""
    with filing(community) as file:
        return file(from_vk(community, peer_id, *arguments, **options), f"test:{next(_ids)}").seq


def conversation(community, peer_id):
    return tracking.current(community.chat_id).conversations.get(peer_id=peer_id)


@pytest.fixture
def shop(anna, boris):
    """A linked community. Anna owns its channel, and Boris is in it."""
    return CommunityFactory(chat=Chat.objects.get(pk=channel_of(anna, boris, private=True)))
