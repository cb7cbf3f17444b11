import pytest

from chat.storage.scripts import Refused
from tests.people import Caller, channel_of


@pytest.mark.parametrize("root", ["", "/api/v1"])
def test_only_a_member_downloads_a_chat(client, root):
    owner, member, outsider = Caller(), Caller(), Caller(is_staff=True)
    private, public = channel_of(owner, member, private=True), channel_of(owner)
    path = f"{root}/chats/{private}/export"
    assert member.client.get(path).status_code == 200
    assert member.client.get(f"{path}?format=pdf").status_code == 400
    assert outsider.client.get(path).status_code == 404
    assert member.client.get(f"{root}/chats/{public}/export").status_code == 403
    assert client.get(path).status_code == 401


def test_a_download_breaks_off_when_its_reader_is_removed():
    owner, member = Caller(), Caller()
    chat_id = channel_of(owner, member, private=True)
    owner.say(chat_id, "secret")
    response = member.client.get(f"/chats/{chat_id}/export")
    owner.delete(f"/chats/{chat_id}/members/{member.username}")
    with pytest.raises(Refused):
        response.getvalue()
