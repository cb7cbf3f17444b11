import pytest
from playwright.sync_api import expect

from chat.models import Chat, ChatMember, User
from chat.rooms.membership import enrol
from tests.browser.rooms.shell import PHONE, details, dialog, expect_chat, press
from tests.people import Caller, channel_of


@pytest.fixture
def adding(visit, anna, harbour):
    page = visit(anna, f"/chats/{harbour}")
    press(details(page, "Members"), "Add people")
    return dialog(page, "Add people")


def add(form, typed):
    form.get_by_role("combobox").fill(typed)
    press(form, "Add")


def newcomers(chat_id):
    names = ChatMember.objects.filter(chat=chat_id).values_list("user__username", flat=True)
    return set(names) - {"anna", "boris"}


def test_a_full_name_lets_in_that_person_and_nobody_else(adding, harbour):
    Caller("mary"), Caller("jones"), Caller("mj", display_name="Mary Jones")
    add(adding, "mary  Jones")
    expect(adding).to_be_hidden()
    assert newcomers(harbour) == {"mj"}


def test_text_that_is_not_one_persons_whole_name_lets_nobody_in(adding, harbour):
    Caller("mary"), Caller("jones"), Caller("mj", display_name="Mary Jones-Lee")
    for twin in ("kim1", "kim2"):
        Caller(twin, display_name="Kim Park")
    for typed, cause in [
        ("Mary Jones", "Nobody here is called “Mary Jones”"),
        ("Kim Park", "Several people are called “Kim Park”"),
        ("mary, jon", "Nobody here is called “jon”"),
    ]:
        add(adding, typed)
        expect(adding.get_by_role("alert")).to_contain_text(cause)
    assert newcomers(harbour) == set()


def test_three_people_are_added_together_or_not_at_all(adding, clara, harbour):
    Caller("dora").put("/me/blocks/anna"), Caller("emil")
    add(adding, "Clara Ösel, dora, @emil")
    expect(adding.get_by_role("alert")).to_have_text("dora has blocked you.")
    assert newcomers(harbour) == set()
    press(adding, "Remove dora")
    press(adding, "Add")
    expect(adding).to_be_hidden()
    assert newcomers(harbour) == {"clara", "emil"}


def test_a_group_that_exists_is_offered(visit, axe, anna, boris, clara):
    group = boris.post("/chats", {"kind": "group", "members": ["anna", "clara"]})["id"]
    page = visit(anna, reduced_motion="reduce")
    press(page, "New chat")
    page.get_by_role("combobox").fill("clara, boris")
    press(page, "Start the chat")
    expect(dialog(page, "This group exists")).to_be_visible()
    axe(page)
    press(page, "Open it")
    page.wait_for_url(f"**/chats/{group}")
    assert Chat.objects.count() == 1


def test_a_title_that_exists_gets_a_warning_and_can_still_be_used(visit, anna, boris):
    channel_of(boris, title="Tides")
    page = visit(anna)
    press(page.locator("#sidebar"), "New channel")
    form, warning = dialog(page, "New channel"), dialog(page, "This title is in use")
    form.get_by_label("Title").fill("#tides")
    press(form, "Create the channel")
    press(warning, "Close")
    expect(form.get_by_label("Title")).to_have_value("#tides")
    assert Chat.objects.count() == 1
    press(form, "Create the channel")
    press(warning, "Create another")
    expect_chat(page, "tides")


def test_a_long_member_list_is_paged_and_searched_and_never_fetched_whole(
    visit, axe, anna, harbour
):
    User.objects.bulk_create(User(username=f"sailor{number:03}") for number in range(118))
    enrol(harbour, list(User.objects.values_list("pk", flat=True)))
    page, replies = visit(anna, reduced_motion="reduce", **PHONE), []
    page.on("response", lambda reply: "/api/" in reply.url and replies.append(reply))
    page.goto(f"/chats/{harbour}")
    page.locator("#composer-text").press_sequentially("@sailor11")
    expect(page.get_by_role("option").first).to_contain_text("sailor110")
    page.locator("#composer-text").clear()

    box = details(page, "Members")
    rows, summary = box.get_by_role("listitem"), box.get_by_role("status")
    expect(summary).to_have_text("120 members · 1–50")
    expect(rows.first).to_contain_text("Owner")
    axe(page)
    box.get_by_role("button", name="Next page").dblclick()
    expect(summary).to_have_text("120 members · 101–120")
    expect(rows).to_have_count(20)
    box.get_by_label("Find a member").fill("lind")
    expect(rows).to_have_text(["BLBoris Lind@boris"])
    assert (
        max(
            reply.text().count('"sailor')
            for reply in replies
            if "/members" in reply.url or "/completions" in reply.url
        )
        <= 100
    )
