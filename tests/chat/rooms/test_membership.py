import pytest

from chat.models import ChatMember, User
from tests.people import Caller, channel_of


def roles(chat_id):
    return dict(ChatMember.objects.filter(chat=chat_id).values_list("user__username", "role"))


@pytest.mark.parametrize(
    ("obstacle", "status"),
    [
        (lambda second: second.put("/me/blocks/anna"), 403),
        (lambda second: User.objects.filter(pk=second.id).update(is_active=False), 400),
        (lambda second: second.user.delete(), 404),
    ],
    ids=["blocked", "deactivated", "gone"],
)
def test_of_three_people_all_are_added_or_none(anna, boris, clara, obstacle, status):
    chat, _dora = channel_of(anna, private=True), Caller("dora")
    obstacle(clara)
    refusal = anna.patch(f"/chats/{chat}/members", {"add": ["boris", "clara", "dora"]}, status)
    assert "clara" in refusal["error"]["message"]
    assert roles(chat) == {"anna": "owner"}
    anna.patch(f"/chats/{chat}/members", {"add": ["boris", "dora", "@Dora"]})
    assert roles(chat) == {"anna": "owner", "boris": "member", "dora": "member"}


def test_joining_a_public_channel_brings_nobody_else_in(anna, boris, clara):
    boris.patch(f"/chats/{channel_of(anna)}/members", {"add": ["boris", "clara"]}, 403)


def test_the_first_person_to_join_an_empty_channel_owns_it(anna, boris):
    chat, bot = channel_of(anna), Caller("deploy", is_bot=True)
    anna.delete(f"/chats/{chat}/members/anna")
    for joiner in (bot, boris, anna):
        joiner.post(f"/chats/{chat}/members", {"username": joiner.username})
    assert roles(chat) == {"deploy": "member", "boris": "owner", "anna": "member"}


def test_joining_takes_no_channel_from_a_deactivated_owner_or_from_its_members(anna, boris, clara):
    paused, imported = channel_of(anna), channel_of(boris)
    User.objects.filter(pk=anna.id).update(is_active=False)
    ChatMember.objects.filter(chat=imported).update(role="member")
    for chat in (paused, imported):
        clara.post(f"/chats/{chat}/members", {"username": "clara"})
        assert roles(chat)["clara"] == "member"
