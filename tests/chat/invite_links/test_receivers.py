from chat.models import ChatMember
from tests.chat.invite_links.test_api import accept
from tests.people import Caller


def test_a_demoted_admins_links_stop_for_good(anna, boris, clara, chat, links, token):
    anna.patch(f"/chats/{chat}/members/boris", {"role": "admin"})
    his = boris.post(links, {})["token"]
    for role in ("member", "admin"):
        anna.patch(f"/chats/{chat}/members/boris", {"role": role})
        accept(clara, his, 404)
    accept(clara, token)


def test_so_do_those_of_a_former_site_administrator(boris, clara, chat, links):
    root = Caller(is_staff=True)
    root.patch("/site/users/boris", {"is_staff": True})
    his = boris.post(links, {})["token"]
    for is_staff in (False, True):
        root.patch("/site/users/boris", {"is_staff": is_staff})
        accept(clara, his, 404)


def test_a_link_whose_maker_was_demoted_before_the_upgrade_admits_nobody(anna, clara, token):
    ChatMember.objects.update(role="member")
    accept(clara, token, 404)


def test_an_owner_who_hands_over_keeps_their_links(anna, clara, chat, token):
    anna.patch(f"/chats/{chat}/members/boris", {"role": "owner"})
    accept(clara, token)
