import pytest

from chat.factories import ChatFactory, ChatMemberFactory, UserFactory


@pytest.fixture
def member(client):
    member = ChatMemberFactory(chat__title="</script>")
    client.force_login(member.user)
    return member


@pytest.mark.parametrize("path", ["/", "/search", "/chats/1"])
def test_a_visitor_is_sent_to_log_in(client, path):
    assert client.get(path).url == f"/login?next={path}"


def test_what_the_page_holds_is_neither_markup_nor_cached(client, member):
    response = client.get(f"/chats/{member.chat_id}")
    assert response.text.count("</script>") == response.text.count("<script")
    assert "no-store" in response["Cache-Control"]


def test_an_outsider_may_join_a_public_channel_and_keeps_the_link(client, member):
    client.force_login(UserFactory())
    path = f"/chats/{member.chat_id}"
    offer = client.get(f"{path}?at=7")
    assert f'action="{path}/join?at=7"' in offer.text
    assert 'id="chat-view"' not in offer.text
    assert client.post(f"{path}/join?at=7").url == f"{path}?at=7"
    assert 'id="chat-view"' in client.get(path).text


def test_a_private_channel_does_not_exist_for_an_outsider(client, member):
    secret = ChatFactory(private=True, title="Secret plans")
    for response in client.get(f"/chats/{secret.pk}"), client.post(f"/chats/{secret.pk}/join"):
        assert response.status_code == 404
        assert "Secret plans" not in response.text
    assert not secret.members.exists()
