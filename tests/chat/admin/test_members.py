from chat.models import ChatMember
from tests.chat.admin.conftest import delete
from tests.people import direct_of


def add(staff, chat_id, person, role="member"):
    data = {"chat": chat_id, "user": person.id, "role": role}
    return staff.post("/admin/chat/chatmember/add/", data, follow=True)


def test_access_follows_at_once_and_a_channel_keeps_one_owner(staff, anna, clara, chat):
    add(staff, chat, clara, role="owner")
    clara.say(chat, "hello")
    assert anna.get(f"/chats/{chat}")["role"] == "admin"
    delete(staff, "chatmember", ChatMember.objects.get(user=clara.id).pk)
    clara.read(chat, status=404)
    assert anna.get(f"/chats/{chat}")["role"] == "owner"


def test_a_direct_chat_keeps_its_two_people(staff, anna, boris, clara):
    direct = direct_of(anna, boris)
    members = list(ChatMember.objects.values_list("pk", flat=True))
    assert "Nobody can join or leave" in add(staff, direct, clara).text
    assert "Nobody can join or leave" in delete(staff, "chatmember", *members).text
    assert ChatMember.objects.count() == 2
