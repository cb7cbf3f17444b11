import pytest


@pytest.fixture
def links(chat):
    return f"/chats/{chat}/invite-links"


@pytest.fixture
def token(anna, links):
    return anna.post(links, {})["token"]
