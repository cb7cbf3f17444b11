from io import BytesIO
from itertools import count

import pytest
from PIL import Image

from chat.history.record import Body
from chat.models import Chat
from tests.people import channel_of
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


def queue(agent, community, query=""):
    return agent.get(f"/chats/{community.chat_id}/vk/conversations?{query}")["conversations"]


def path(community, peer_id, action):
    return f"/chats/{community.chat_id}/vk/conversations/{peer_id}/{action}"


def png():
    file = BytesIO()
    Image.new("RGB", (200, 200), "red").save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def shop(link, anna, boris):
    """A linked community. Anna owns its channel, and Boris is in it."""
    return link(chat=Chat.objects.get(pk=channel_of(anna, boris, private=True, title="Shop")))
