from io import BytesIO

import pytest

from chat.files.store import store
from chat.history.append import append
from chat.history.record import Body
from chat.history.trim import trim
from tests.people import direct_of

pytestmark = pytest.mark.usefixtures("any_redis")


@pytest.fixture
def elsewhere(anna, boris, clara, chat):
    """boris's chat with clara, who is not in `chat`. anna has said something there."""
    files = [store(chat, "plan.txt", BytesIO(b"the plan"))]
    append(
        chat, Body(text="**Plan** for @boris", mentions=[boris.id], files=files), author_id=anna.id
    )
    return direct_of(boris, clara)


def forward(caller, chat, seq, to, status=200, **fields):
    return caller.post(f"/chats/{chat}/messages/{seq}/forward", {"chat_id": to, **fields}, status)


def test_a_forward_shows_the_original_and_its_files_to_the_other_chat(
    boris, clara, chat, elsewhere
):
    for _ in range(2):
        forward(boris, chat, 1, elsewhere, text="look", client_id="once")

    (message,) = clara.read(elsewhere)["messages"]
    original = message["forwarded"]
    assert (message["text"], message["mentions"], original["author_name"]) == ("look", [], "anna")
    assert "<strong>Plan</strong>" in original["html"]
    assert clara.client.get(original["files"][0]["url"]).getvalue() == b"the plan"


@pytest.mark.parametrize("how", ["deleted", "pruned"])
def test_it_shows_nothing_once_the_original_has_gone(anna, boris, clara, chat, elsewhere, how):
    url = forward(boris, chat, 1, elsewhere)["forwarded"]["files"][0]["url"]
    anna.delete(f"/chats/{chat}/messages/1") if how == "deleted" else trim(chat, 2)

    original = clara.read(elsewhere)["messages"][0]["forwarded"]
    assert (original["gone"], original["text"], original["files"]) == (True, "", [])
    assert clara.client.get(url).status_code == 404
    forward(boris, chat, 1, elsewhere, 404)


def test_a_forward_without_words_of_its_own_passes_on_the_original(boris, clara, chat, elsewhere):
    forward(boris, chat, 1, elsewhere)
    again = forward(clara, elsewhere, 1, elsewhere)["forwarded"]
    assert (again["chat_id"], again["text"]) == (chat, "**Plan** for @boris")


def test_it_takes_reading_the_one_chat_and_writing_in_the_other(anna, clara, chat, elsewhere):
    forward(clara, chat, 1, elsewhere, 404)
    forward(anna, chat, 1, elsewhere, 404)
    assert clara.texts(elsewhere) == []
