from playwright.sync_api import expect

from tests.browser.rooms.shell import PHONE, dialog, expect_chat, press, row
from tests.people import channel_of


def test_a_direct_chat_reaches_the_other_person(visit, anna, boris):
    mine, theirs = visit(anna), visit(boris)
    expect(mine.get_by_text("You are in no chat yet")).to_be_visible()
    mine.get_by_role("button", name="Start a chat").click()
    mine.get_by_role("option", name="Boris Lind").click()
    press(mine, "Start the chat")
    expect_chat(mine, "Boris Lind")
    mine.locator("#composer-text").fill("hello")
    mine.keyboard.press("Enter")

    expect(theirs.get_by_text("1 message is waiting for you.")).to_be_visible()
    theirs.locator("#home-chats").get_by_role("link", name="Anna Berg").click()
    expect(theirs.locator("#timeline")).to_contain_text("hello")


def test_a_group_by_keyboard(visit, anna, boris, clara):
    page = visit(anna)
    page.keyboard.press("Control+Shift+K")
    for count, typed in enumerate(["@BOR", "ösel"], start=1):
        page.get_by_role("combobox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".chip")).to_have_count(count)
    page.keyboard.press("Enter")

    expect_chat(page, "Boris Lind, Clara Ösel")
    assert [chat["kind"] for chat in clara.get("/chats")["chats"]] == ["group"]


def test_pasted_names_count_and_a_wrong_one_is_named(visit, anna, boris, clara):
    page = visit(anna)
    press(page, "New chat")
    press(page, "Start the chat")
    expect(page.get_by_role("alert")).to_have_text("Choose at least one person.")
    page.get_by_role("combobox").fill("@Boris, klara")
    press(page, "Start the chat")
    expect(page.get_by_role("alert")).to_contain_text("Nobody here is called “klara”")

    page.get_by_role("combobox").fill("@Boris; clara,")
    press(page, "Start the chat")
    expect_chat(page, "Boris Lind, Clara Ösel")


def test_saved_messages_are_made_on_first_use(visit, anna):
    page = visit(anna)
    press(page, "Saved messages")
    expect_chat(page, "Saved messages")
    expect(
        page.locator("#sidebar").get_by_text("Saved messages").filter(visible=True)
    ).to_have_count(1)


def test_creating_a_private_channel_with_a_member(visit, anna, boris):
    page = visit(anna)
    press(page, "New channel")
    form = dialog(page, "New channel")
    form.get_by_label("Title").fill("x" * 101)
    form.get_by_label("Topic").fill("Who sails when")
    form.get_by_label("Private").check()
    form.get_by_role("combobox").fill("bo")
    form.get_by_role("option", name="Boris Lind").click()
    press(form, "Create the channel")
    expect(form.get_by_role("alert")).to_contain_text("100 characters")

    form.get_by_label("Title").fill(" #crew ⛵")
    press(form, "Create the channel")
    expect_chat(page, "crew ⛵")
    [chat] = boris.get("/chats")["chats"]
    assert (chat["topic"], chat["private"]) == ("Who sails when", True)


def test_browsing_and_joining_on_a_phone(visit, anna, clara, harbour):
    tides = channel_of(anna, title="tides", topic="High and low water")
    channel_of(anna, clara, title="general")
    page = visit(clara, **PHONE)
    expect(page.locator("#home-channels a")).to_have_text(["tides"])
    press(page, "Show chats")
    press(page, "Browse channels")
    browser = dialog(page, "Browse channels")
    expect(browser.get_by_role("link")).to_have_text(["general", "tides"])
    browser.get_by_role("textbox").fill("WATER")
    expect(browser.get_by_role("link")).to_have_text(["tides"])

    press(browser, "Join tides")
    expect_chat(page, "tides")
    press(page, "Show chats")
    expect(row(page, tides)).to_be_in_viewport()
