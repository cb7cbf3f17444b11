import pytest

from chat.factories import UserFactory
from chat.identity.actor import Actor
from chat.rooms.actions import create_channel, open_direct
from tests.browser.conversation.window import Room, Window, Wire


@pytest.fixture
def anna():
    return UserFactory(username="anna", display_name="Anna Berg")


@pytest.fixture
def boris():
    return UserFactory(username="boris", display_name="Boris Lind")


@pytest.fixture
def room(anna, boris):
    """A channel that Anna owns."""
    return Room(create_channel(Actor(anna.pk), "harbour", ["boris"], private=False), [anna, boris])


@pytest.fixture
def direct(anna, boris):
    return Room(open_direct(Actor(anna.pk), ["boris"]), [anna, boris])


@pytest.fixture
def open_chat(open_page):
    def open_chat(user, room, query="", *, wired=False, before=None, **options):
        window = Window(open_page(user, None, **options))
        window.wire = Wire(window.page) if wired else None
        if before:
            before(window.page)
        window.page.goto(f"/chats/{room.id}{query}", wait_until="domcontentloaded")
        return window.wait_until_live()

    return open_chat
