"""The person's flows, in Chromium."""

import pytest
from playwright.sync_api import expect

from chat.accounts.setup import pending_setup_path
from chat.rooms.membership import enrol
from retention import holds
from retention.models import SitePolicy
from tests.people import channel_of, direct_of
from tests.retention.chats import choose, fill, person, prune, prune_hourly, retention, stored
from tests.retention.strategies import DAY, age, count

MESSAGES = "#timeline .message[data-seq]"


@pytest.fixture
def open_chat(open_page):
    prune_hourly()

    def open_chat(caller, chat):
        caller.post(f"/chats/{chat}/read", {"seq": stored(chat)})
        page = open_page(caller.user, f"/chats/{chat}")
        page.wait_for_selector("html[data-live=online]")
        return page

    return open_chat


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def test_a_setting_is_previewed_chat_by_chat_before_it_is_saved(open_page, axe):
    anna, boris = person(), person(count(20), "boris")
    direct = fill(direct_of(anna, boris), 1500)
    fill(channel_of(anna, boris, title="<b>plans</b>"), 1300)
    page = open_page(anna.user, "/settings/history")
    preview = page.locator("#history-preview")

    page.get_by_role("radio", name="By count").check()
    page.get_by_label("Number of messages").fill("1.5")
    expect(preview).to_contain_text("Enter a whole number")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    page.get_by_label("Number of messages").fill("1,200")
    expect(preview).to_contain_text("400 messages would be removed.")
    expect(preview.get_by_role("row", name="boris")).to_contain_text("300")
    expect(preview.get_by_role("row", name="<b>plans</b>")).to_contain_text("100")
    axe(page)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("400 messages")
    assert anna.get("/me/settings")["history"] is None
    press(page, "Save and remove")

    expect(page.locator("#toasts")).to_contain_text("Saved.")
    assert (prune()["removed"], stored(direct)) == (400, 1201)


def test_an_age_is_shown_in_its_unit_and_a_setting_can_be_cleared(open_page):
    anna = person(age(36 * 3600))
    page = open_page(anna.user, "/settings/history")
    expect(page.get_by_role("textbox", name="Age")).to_have_value("36")

    page.get_by_label("Unit of the age").select_option(label="days")
    with page.expect_response("**/me/settings"):
        press(page, "Save")
    assert anna.get("/me/settings")["history"] == {"type": "age", "value": 36 * DAY}

    page.get_by_role("radio", name="The site's default").check()
    with page.expect_response("**/me/settings"):
        press(page, "Save")
    assert anna.get("/me/settings")["history"] is None


def test_the_header_follows_the_rule_and_an_override_is_set_there(open_chat, axe):
    anna, boris = person(age(DAY), "anna"), person(count(500))
    chat = fill(direct_of(anna, boris), 9)
    page = open_chat(boris, chat)
    header = page.locator("#retention-rule")
    expect(header).to_contain_text("Keeps the last 500 messages")
    expect(header).to_contain_text("your setting and anna's differ in type")

    header.click()
    press(page, "Change: Your setting for this chat")
    page.get_by_role("radio", name="By count").check()
    page.get_by_label("Number of messages").fill("4")
    expect(page.get_by_role("dialog").last).to_contain_text("5 messages would be removed.")
    axe(page)
    press(page, "Save")

    expect(page.get_by_role("dialog").first).to_contain_text("The next prune removes 5 messages.")
    expect(page.locator("#timeline")).to_contain_text("This chat now keeps the last 4 messages")
    choose(anna, count(7))
    expect(header).to_contain_text("Keeps the last 7 messages")


def test_an_owner_is_warned_of_a_newcomers_rule_holds_the_channel_then_confirms(open_chat, axe):
    anna = person(age(3650 * DAY))
    chat = fill(channel_of(anna), 1100)
    page = open_chat(anna, chat)
    dialog = page.get_by_role("dialog").first

    enrol(chat, [person().id])
    expect(page.locator("#timeline")).to_contain_text("this change removes 100 messages")
    page.locator("#retention-rule.pending").click()
    expect(dialog.get_by_role("link", name="Export the history")).to_be_visible()
    axe(page)
    press(page, "Put on hold")
    expect(dialog).to_contain_text("its owner has put it on hold")
    press(page, "Lift the hold")
    press(page, "Apply now")
    expect(page.get_by_role("dialog")).to_have_count(2)
    press(page, "Apply now")

    expect(dialog).to_contain_text("The next prune removes 100 messages.")
    assert prune()["removed"] == 100


def test_both_people_lift_an_imported_chats_hold(open_chat):
    anna, boris = person(username="anna"), person()
    chat = direct_of(anna, boris)
    holds.hold_imported(fill(chat, 3))
    page = open_chat(boris, chat)
    page.locator("#retention-rule").click()

    anna.delete(f"/chats/{chat}/retention/hold")
    expect(page.get_by_role("dialog")).to_contain_text("anna has agreed, and is waiting for you.")
    press(page, "Lift the hold")

    expect(page.get_by_role("dialog")).to_contain_text("Export the history")
    assert not retention(anna, chat)["held"]


def test_a_prune_takes_messages_off_an_open_screen_and_the_top_says_why(open_chat):
    anna = person(count(5))
    chat = fill(channel_of(anna), 300)
    page = open_chat(anna, chat)
    expect(page.get_by_text("message 290", exact=True)).to_be_attached()

    prune()

    expect(page.locator(MESSAGES)).to_have_count(5)
    page.locator("#timeline").hover()
    page.mouse.wheel(0, -5000)
    expect(page.get_by_text("the rule that this chat keeps the last 5 messages")).to_be_visible()
    expect(page.locator("#timeline .spinner:visible")).to_have_count(0)


def test_a_disappearing_message_leaves_an_open_tab_without_a_prune(open_chat):
    anna, boris = person(age(4)), person(age(4))
    chat = direct_of(anna, boris)
    page = open_chat(boris, chat)

    anna.say(chat, "now you see it")

    expect(page.locator(MESSAGES)).to_contain_text("now you see it")
    expect(page.locator(MESSAGES)).to_have_count(0)
    expect(page.locator("#history-top")).to_contain_text("keeps messages for 4 seconds")
    assert stored(chat) == 1


@pytest.mark.parametrize(("answer", "automatic"), [("members' settings", True), ("All of", False)])
def test_the_first_start_asks_how_history_is_kept(open_page, answer, automatic):
    page = open_page(path=pending_setup_path())
    expect(page.get_by_role("group")).to_contain_text("1,000 messages")

    page.locator("[name=username]").fill("root")
    for field in page.locator("[type=password]").all():
        field.fill("a long and unusual phrase")
    page.get_by_role("radio", name=answer).check()
    press(page, "Create the administrator")

    page.wait_for_selector("#sidebar")
    assert SitePolicy.objects.get().automatic is automatic
