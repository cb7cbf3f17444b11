import pytest

from chat.factories import ChatFactory, ChatMemberFactory, UserFactory
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.unread.actions import mark_read


@pytest.fixture
def member(client):
    """Logged in, with 500 messages of which 200 are read."""
    member = ChatMemberFactory()
    load(member.chat_id, [Record(Kind.TEXT, 1, 0, Body(text="</script>"))] * 500)
    mark_read(Actor(member.user_id), member.chat_id, 200)
    client.force_login(member.user)
    return member


def opening_seqs(response):
    messages = response.context["opening_page"]["messages"]
    return messages[0]["seq"], messages[-1]["seq"]


@pytest.mark.parametrize("path", ["/", "/chats/1"])
def test_a_visitor_is_sent_to_log_in(client, path):
    assert client.get(path).url == f"/login?next={path}"


@pytest.mark.parametrize(
    ("query", "seqs"),
    [
        ("", (152, 251)),
        ("?at=400", (351, 450)),
        ("?at=1", (1, 100)),
        ("?at=9999", (451, 500)),
        ("?at=-3", (152, 251)),
        ("?at=12).", (152, 251)),
        ("?at=" + "9" * 5000, (152, 251)),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_chat_opens_around_the_link_or_the_first_unread(client, member, query, seqs):
    assert opening_seqs(client.get(f"/chats/{member.chat_id}{query}")) == seqs


def test_a_chat_that_is_read_opens_at_the_newest(client, member):
    mark_read(Actor(member.user_id), member.chat_id, 500)
    assert opening_seqs(client.get(f"/chats/{member.chat_id}")) == (451, 500)


def test_the_messages_in_the_page_are_neither_markup_nor_cached(client, member):
    response = client.get(f"/chats/{member.chat_id}")
    assert response.text.count("</script>") == response.text.count("<script")
    assert "no-store" in response["Cache-Control"]


def test_an_outsider_may_join_a_public_channel_and_keeps_the_link(client, member):
    client.force_login(UserFactory())
    path = f"/chats/{member.chat_id}"
    offer = client.get(f"{path}?at=7")
    assert f'action="{path}/join?at=7"' in offer.text
    assert "opening_page" not in offer.context
    assert opening_seqs(client.post(f"{path}/join?at=7", follow=True)) == (1, 100)


def test_a_private_channel_does_not_exist_for_an_outsider(client, member):
    secret = ChatFactory(private=True, title="Secret plans")
    for response in client.get(f"/chats/{secret.pk}"), client.post(f"/chats/{secret.pk}/join"):
        assert response.status_code == 404
        assert "Secret plans" not in response.text
    assert not secret.members.exists()
