import json
from io import BytesIO
from zipfile import ZipFile

from django.db import connection

from chat.accounts.erasure import erase
from chat.models import ChatMember
from chat.rooms import dependents
from chat.rooms.membership import dismiss
from tests.vk_pipeline.desk.conftest import from_vk, path, png, queue, write
from vk_pipeline import communities, health
from vk_pipeline.desk import pictures
from vk_pipeline.desk.filing import filing


def peers(*arguments):
    return [one["peer_id"] for one in queue(*arguments)]


def test_who_has_waited_longest_comes_first_and_each_list_has_its_own(shop, anna, boris):
    for peer_id, at in [(1, 3000), (2, 1000), (3, 2000), (4, 500), (5, 500), (2, 9000)]:
        write(shop, peer_id, at=at)
    boris.post(path(shop, 4, "answers"), {"text": "Yes"})
    boris.put(path(shop, 5, "assignee"), {"username": "boris"})
    boris.post(path(shop, 5, "close"), {})
    boris.put(path(shop, 1, "assignee"), {"username": "boris"})

    assert peers(anna, shop) == [2, 3, 1, 4, 5]
    assert peers(anna, shop, "offset=2&limit=2") == [1, 4]
    assert [peers(anna, shop, f"state={one}") for one in ("answered", "closed")] == [[4], [5]]
    assert (peers(boris, shop, "mine=true"), peers(anna, shop, "mine=true")) == ([1, 4], [])
    page = boris.get(f"/chats/{shop.chat_id}/vk/conversations?limit=4")
    assert (page["waiting"], page["waiting_for_me"], page["has_more"]) == (3, 1, True)
    assert anna.get("/vk/links")["links"] == [
        {"chat_id": shop.chat_id, "has_desk": True, "waiting": 3, "waiting_threads": [1, 2, 3]}
    ]


def test_the_queue_says_why_nothing_comes_or_goes(shop, anna):
    def stopped():
        return anna.get(f"/chats/{shop.chat_id}/vk/conversations")["stopped"]

    assert stopped() == "no_pipeline"
    health.report(health.Health())
    assert stopped() is None
    communities.pause(shop, "VK error 5")
    assert stopped() == "paused"


def test_a_customer_has_a_name_a_picture_and_a_link(shop, anna):
    write(shop, 7, name="Vera Old")
    write(shop, 7, "Where is it?", name="Vera New")
    write(shop, 2_000_000_003)
    write(shop, -5, name="A bakery")
    pictures.keep(shop, 7, png())
    vera, group, bakery = queue(anna, shop)
    wanted = {"peer_id": 7, "name": "Vera New", "thread": 1, "state": "waiting", "assignee": None}
    assert vera == vera | wanted | {"link": "https://vk.com/id7", "excerpt": "Where is it?"}
    assert anna.client.get(vera["picture"])["Content-Type"] == "image/webp"
    assert (group["name"], bakery["link"]) == ("Group conversation 3", "https://vk.com/club5")


def test_a_new_message_reopens_a_conversation_and_the_earlier_ones_are_listed(shop, anna):
    for text in ["Teapot?", "Cups?"]:
        write(shop, 7, text)
        write(shop, 7, "Please")
        anna.post(path(shop, 7, "close"), {})
        assert queue(anna, shop)[0]["state"] == "closed"
    write(shop, 7, "Spoons?")
    assert queue(anna, shop)[0]["state"] == "waiting"
    earlier = anna.get(path(shop, 7, "earlier"))["earlier"]
    assert [one["excerpt"] for one in earlier] == ["Cups?", "Teapot?"]
    assert f"{anna.user.name} closed the conversation." in anna.texts(shop.chat_id)


def test_closing_does_not_bury_a_message_that_has_just_come(shop, anna):
    seen = write(shop, 7)
    write(shop, 7, "One more thing")
    refusal = anna.post(path(shop, 7, "close"), {"seen": seen}, 409)["error"]
    assert (refusal["code"], queue(anna, shop)[0]["state"]) == ("vk_customer_wrote", "waiting")
    anna.post(path(shop, 7, "close"), {"seen": seen + 1})
    anna.post(path(shop, 7, "reopen"))
    assert queue(anna, shop)[0]["state"] == "waiting"


def test_of_two_who_take_it_the_second_is_told(shop, anna, boris):
    write(shop, 7)
    anna.put(path(shop, 7, "assignee"), {"username": "anna", "unless_taken": True})
    refusal = boris.put(path(shop, 7, "assignee"), {"username": "boris", "unless_taken": True}, 409)
    assert anna.user.name in refusal["error"]["message"]
    write(shop, 7)
    assert [item["kind"] for item in anna.get("/inbox")["items"]] == ["thread"]
    boris.delete(path(shop, 7, "assignee"))
    assert queue(anna, shop)[0]["assignee"] is None


def test_an_assignee_is_told_and_must_be_in_the_channel(shop, anna, boris, clara):
    write(shop, 7)
    refusal = anna.put(path(shop, 7, "assignee"), {"username": "clara"}, 400)
    assert refusal["error"]["code"] == "not_a_member"
    anna.put(path(shop, 7, "assignee"), {"username": "boris"})
    assert [item["kind"] for item in boris.get("/inbox")["items"]] == ["mention"]
    assert (queue(anna, shop)[0]["assignee"], queue(anna, shop)[0]["state"]) == ("boris", "waiting")
    dismiss(ChatMember.objects.get(chat=shop.chat, user=boris.id))
    assert queue(anna, shop)[0]["assignee"] is None


def test_somebody_who_leaves_hands_their_conversations_over(shop, anna, boris):
    write(shop, 7)
    boris.put(path(shop, 7, "assignee"), {"username": "boris"})
    [assigned] = [one for one in dependents.of(boris.user) if "VK conv" in one.description]
    assigned.hand_over(anna.user)
    assert queue(anna, shop)[0]["assignee"] == "anna"


def test_what_is_assigned_is_in_ones_own_data_and_is_freed_with_the_account(shop, anna, boris):
    write(shop, 7)
    write(shop, 8, name="Zinaida Rare")
    boris.put(path(shop, 8, "assignee"), {"username": "boris"})
    account = ZipFile(BytesIO(boris.client.get("/api/v1/me/export").getvalue())).read(
        "account.json"
    )
    assert json.loads(account)["vk_conversations"] == [{"chat_id": shop.chat_id, "thread": 2}]
    assert b"Zinaida" not in account

    erase(boris.id)
    assert [(one["state"], one["assignee"]) for one in queue(anna, shop)] == [("waiting", None)] * 2


def test_only_a_manager_switches_a_feed_to_the_desk(shop, anna, boris):
    shop.desk.delete()
    write(shop, 7)
    refusal = anna.get(f"/chats/{shop.chat_id}/vk/conversations", 409)
    assert refusal["error"]["code"] == "vk_no_desk"
    boris.post(f"/chats/{shop.chat_id}/vk/desk", status=403)
    anna.post(f"/chats/{shop.chat_id}/vk/desk")
    assert peers(boris, shop) == [7]


def test_a_longer_past_makes_the_queue_read_no_more_rows(shop, anna):
    def rows_read():
        with connection.cursor() as cursor:
            cursor.execute("SHOW SESSION STATUS LIKE 'Handler_read%'")
            return sum(int(value) for _name, value in cursor.fetchall())

    def cost_with(past):
        with filing(shop) as file:
            for peer_id in past:
                file(from_vk(shop, peer_id), "")
        shop.desk.conversations.update(state="answered", assignee=member)
        write(shop, 1)
        before = rows_read()
        for query in ["", "state=waiting", "mine=true", "state=answered", "peer_id=9", "thread=9"]:
            assert queue(anna, shop, f"limit=10&{query}")
        assert anna.get("/vk/links")["links"][0]["waiting"] == 1
        return rows_read() - before

    member = ChatMember.objects.get(chat=shop.chat, user=anna.id)
    short, long = cost_with(range(1, 200)), cost_with(range(200, 2000))
    assert long < short * 1.5
