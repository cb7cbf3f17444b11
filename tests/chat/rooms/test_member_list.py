from chat.factories import UserFactory
from chat.models import User
from chat.rooms.membership import enrol


def names(reply):
    return [member["username"] for member in reply["members"]]


def test_without_parameters_the_answer_is_everyone_by_username(boris, chat):
    enrol(chat, [UserFactory(username="aaron").pk])
    reply = boris.get(f"/chats/{chat}/members")
    assert (list(reply), names(reply)) == (["members"], ["aaron", "anna", "boris"])


def test_pages_go_by_role_and_name_and_miss_nobody(
    anna, boris, chat, django_assert_max_num_queries
):
    User.objects.bulk_create(User(username=f"u{n}", display_name="Aaron") for n in range(120))
    enrol(chat, list(User.objects.values_list("pk", flat=True)))
    anna.patch(f"/chats/{chat}/members/u77", {"role": "admin"})
    with django_assert_max_num_queries(9):
        pages = [anna.get(f"/chats/{chat}/members?offset={offset}") for offset in (0, 50, 100)]
    listed = [name for page in pages for name in names(page)]
    assert [(len(page["members"]), page["total"]) for page in pages] == [
        (50, 122),
        (50, 122),
        (22, 122),
    ]
    assert (listed[:2], listed[-1], len(set(listed))) == (["anna", "u77"], "boris", 122)


def test_a_search_puts_the_closest_name_first(anna, chat):
    people = {"c1": "Jo Ösel", "c2": "Ösel Jo", "osel": "", "c3": "100%"}
    enrol(chat, [UserFactory(username=u, display_name=name).pk for u, name in people.items()])
    assert names(anna.get(f"/chats/{chat}/members?q=@OSEL")) == ["osel", "c2", "c1"]
    assert names(anna.get(f"/chats/{chat}/members?q=%25")) == ["c3"]
    assert anna.get(f"/chats/{chat}/members?q=osel&limit=1")["total"] == 3
    anna.get(f"/chats/{chat}/members?limit=201", 400)


def test_people_outside_a_chat_are_found_only_by_its_members(anna, boris, clara, chat):
    assert [one["username"] for one in anna.get(f"/users?outside={chat}")["users"]] == ["clara"]
    clara.get(f"/users?outside={chat}", 404)
