from pytest_django.asserts import assertContains, assertNotContains


def test_a_visitor_logs_in_first_and_learns_nothing(client, token):
    assert client.get(f"/join/{token}").url == f"/login?next=/join/{token}"


def test_looking_does_not_join(client, clara, chat, token):
    client.force_login(clara.user)
    assertContains(client.get(f"/join/{token}"), "anna invites you")
    clara.read(chat, status=404)

    assert client.post(f"/join/{token}").url == f"/chats/{chat}"
    clara.read(chat)


def test_a_member_goes_straight_to_the_channel(client, boris, chat, token):
    client.force_login(boris.user)
    assert client.get(f"/join/{token}").url == f"/chats/{chat}"


def test_a_dead_link_does_not_name_its_channel(client, anna, clara, chat, links, token):
    anna.patch(f"/chats/{chat}", {"title": "takeover"})
    anna.delete(f"{links}/{token}")
    client.force_login(clara.user)

    page = client.get(f"/join/{token}")
    assertContains(page, "expired or was revoked", status_code=404)
    assertNotContains(page, "takeover", status_code=404)
