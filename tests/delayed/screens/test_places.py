"""Scheduled messages follow what becomes of their thread, their chat and their message."""

from playwright.sync_api import expect

from tests.browser.rooms.shell import details
from tests.delayed.schedule import DAY, listed, schedule
from tests.delayed.screens.controls import button, choose, row


def test_a_threads_composer_schedules_into_the_thread(window, anna, boris, chat):
    root = boris.say(chat, "Plans?")["seq"]
    schedule(anna, chat, "for the channel", ahead=9 * DAY)
    page = window(f"/chats/{chat}?thread={root}")
    page.get_by_label("Reply in this thread").fill("Later")
    page.click("#thread-send-later")
    choose(page, "In an hour")
    strip = page.locator("#thread-scheduled-here")
    expect(strip).to_contain_text("1 scheduled message")
    expect(page.locator("#scheduled-here")).to_contain_text("2 scheduled messages")
    strip.locator("summary").click()
    expect(row(strip, "Later")).to_contain_text("In a thread")

    entry = listed(anna)[0]
    assert (entry["thread"], entry["also_to_chat"]) == (root, False)
    anna.post(f"/delayed/{entry['id']}/send")
    expect(page.locator("#thread-timeline")).to_contain_text("Later")
    expect(page.locator("#timeline")).not_to_contain_text("Later")


def test_leaving_archiving_and_deleting_warn_of_ones_own_messages_first(window, anna, boris, chat):
    for author in (boris, anna, anna):
        schedule(author, chat)
    page = window(f"/chats/{chat}", boris)
    expect(page.locator("#scheduled-here")).to_be_visible()
    box = details(page)
    for way_out in ("Leave", "Archive", "Delete"):
        button(box, way_out).click()
        question = page.get_by_role("dialog", name=way_out)
        expect(question).to_contain_text("You have 1 scheduled message here. It will not be sent")
        assert ("others have scheduled" in question.inner_text()) == (way_out != "Leave")
        button(question, "Cancel").click()


def test_the_author_is_warned_of_an_archived_chat_and_keeps_a_deleted_ones_text(
    window, axe, anna, boris, chat
):
    schedule(anna, chat, "*my* words")
    page = window("/scheduled")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(row(page, "words")).to_be_visible()
    boris.patch(f"/chats/{chat}", {"archived": True})
    expect(row(page, "words")).to_contain_text("will not be sent while the chat is archived")
    expect(page.locator("#scheduled-count")).to_have_text("1 cannot go")

    boris.delete(f"/chats/{chat}")
    expect(page.locator("#failed")).to_contain_text("The chat was deleted")
    expect(page.locator("#scheduled-count")).to_have_text("1 not sent")
    axe(page)
    button(row(page, "words"), "Copy text").click()
    expect(page.locator("#toasts")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "*my* words"


def test_a_reminder_leaves_the_list_when_its_message_is_deleted(window, anna, boris, chat):
    seq = boris.say(chat, "Never mind")["seq"]
    anna.post("/delayed/reminders", {"chat_id": chat, "seq": seq, "send_at": "in 1 hour"})
    page = window("/scheduled")
    expect(row(page, "this message from boris")).to_be_visible()
    boris.delete(f"/chats/{chat}/messages/{seq}")
    expect(page.locator("#upcoming")).to_contain_text("Nothing is scheduled")


def test_a_long_text_scrolls_in_a_box_that_shows_as_one(window, anna, chat):
    schedule(anna, chat, "ebb and flow\n" * 700)
    page = window("/scheduled")
    text = row(page, "ebb and flow").locator(".markdown")

    expect(text).to_have_css("border-top-width", "1px")
    expect(text).to_be_in_viewport(ratio=1)


def test_the_field_for_editing_grows_with_a_long_text(window, anna, chat):
    schedule(anna, chat, "ebb and flow\n" * 700)
    page = window("/scheduled")
    button(row(page, "ebb and flow"), "Edit").click()

    assert 250 < page.locator("dialog[open] textarea").bounding_box()["height"] < 400
