from playwright.sync_api import expect

from tests.browser.rooms.shell import PHONE, dialog, press, row, unread
from tests.people import channel_of, direct_of


def choose(page, seq, item):
    message = page.locator(f".message[data-seq='{seq}']").last
    message.hover()
    press(message, "More actions")
    page.get_by_role("menuitem", name=item).click()


def test_what_is_marked_unread_stays_so_while_it_is_on_screen(visit, anna, boris, harbour):
    for text in "one", "two", "three":
        boris.say(harbour, text)
    page = visit(anna, f"/chats/{harbour}")
    expect(unread(page, harbour)).to_have_count(0)

    choose(page, 2, "Mark unread")
    expect(unread(page, harbour)).to_have_text("2")
    expect(page.locator(".divider.unread + .message")).to_contain_text("two")
    boris.say(harbour, "four")
    expect(unread(page, harbour)).to_have_text("3")
    page.get_by_role("link", name="Inbox").click()
    expect(page.locator("#home-summary")).to_contain_text("1 chat has unread")
    assert anna.get(f"/chats/{harbour}")["unread"] == 3


def test_a_saved_message_is_listed_until_it_is_done_or_gone(visit, anna, boris, harbour):
    boris.say(harbour, "The ferry is late")
    page = visit(anna, f"/chats/{harbour}")
    choose(page, 1, "Save for later")
    expect(page.locator("#toasts")).to_contain_text("Saved for later")
    page.goto("/saved")
    saved = page.locator(".inbox-list > li")

    press(saved, "Done")
    expect(saved).to_have_count(0)
    press(page, "Undo")
    expect(saved).to_contain_text("The ferry is late")
    boris.delete(f"/chats/{harbour}/messages/1")
    expect(page.get_by_text("Nothing is saved for later")).to_be_visible()


def test_a_forward_goes_to_the_chosen_chat_and_follows_its_original(
    visit, axe, anna, boris, clara, harbour
):
    direct = direct_of(anna, clara)
    channel_of(anna, title="clearing")
    boris.say(harbour, "The ferry is **late**")
    page = visit(anna, f"/chats/{harbour}")
    choose(page, 1, "Forward…")
    box = dialog(page, "Forward a message")
    box.get_by_role("combobox").fill("cl")
    axe(page)
    box.get_by_role("option", name="Clara").click()
    page.keyboard.type("See this")
    box.get_by_role("combobox").fill("somebody else")
    press(box, "Forward")
    expect(box.get_by_role("alert")).to_have_text("Choose a chat from the list.")
    box.get_by_role("combobox").fill("clara")
    page.keyboard.press("Enter")
    press(box, "Forward")

    row(page, direct).click()
    expect(page.locator(".message .forwarded strong").last).to_have_text("late")
    assert clara.texts(direct) == ["See this"]
    boris.delete(f"/chats/{harbour}/messages/1")
    expect(page.locator(".message .forwarded")).to_have_text("The original message is gone.")


def test_a_forward_reaches_somebody_who_was_never_written_to(visit, anna, boris, clara, harbour):
    boris.say(harbour, "The ferry is late")
    page = visit(anna, f"/chats/{harbour}")
    choose(page, 1, "Forward…")
    box = dialog(page, "Forward a message")
    box.get_by_role("combobox").fill("clara")
    page.keyboard.press("Enter")
    expect(box).to_contain_text("Clara Ösel will see this message")
    expect(box).not_to_contain_text("Everybody")
    assert clara.get("/chats")["chats"] == []

    page.keyboard.type("See this")
    press(box, "Forward")
    expect(page.locator("#toasts")).to_contain_text("Forwarded.")
    assert clara.texts(direct_of(anna, clara)) == ["See this"]


def test_the_tap_that_shows_the_buttons_presses_none(visit, anna, boris, harbour):
    boris.say(harbour, "one")
    boris.say(harbour, "two")
    page = visit(anna, f"/chats/{harbour}", **PHONE)
    message = page.locator(".message[data-seq='2']")
    expect(message).to_be_visible()
    message.tap(position={"x": message.bounding_box()["width"] - 35, "y": 8})
    more = message.get_by_role("button", name="More actions")
    expect(more).to_be_visible()
    expect(page.get_by_role("menu")).to_have_count(0)

    page.wait_for_timeout(1000)  # Any sooner, it is the second half of a double tap.
    more.tap()
    expect(page.get_by_role("menu")).to_be_visible()


def test_an_edit_outlasts_a_reload_until_it_is_saved(visit, anna, harbour):
    anna.say(harbour, "The ferry is late")
    page = visit(anna, f"/chats/{harbour}")
    choose(page, 1, "Edit")
    editor = page.get_by_role("textbox", name="Edit the message")
    editor.fill("The ferry is very late")
    page.reload()
    expect(editor).to_have_value("The ferry is very late")

    editor.press("Enter")
    expect(editor).to_have_count(0)
    page.reload()
    expect(page.locator(".message")).to_contain_text("very late")
    expect(editor).to_have_count(0)
