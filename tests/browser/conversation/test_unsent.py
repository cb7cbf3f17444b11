"""What has been written but not sent is neither lost, nor doubled, nor left behind."""

import re

import pytest
from playwright.sync_api import expect

from chat.accounts import logins
from chat.models import ChatMember
from chat.rooms.membership import enrol
from tests.browser.conversation.window import hold_requests, picked, png
from tests.browser.rooms.shell import account_menu, dialog, press

SENDING = "**/api/v1/chats/*/messages"


@pytest.mark.parametrize("offline", [False, True])
def test_taking_back_what_was_stored_says_that_it_went_out(open_chat, anna, room, offline):
    window = open_chat(anna, room, wired=True)
    page = window.page
    window.wire.open = False

    def store_but_lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route(SENDING, store_but_lose_the_reply)
    window.send("at sxi")
    expect(window.pending).to_contain_text("Not sent yet")
    if offline:
        page.route("**/sent?*", lambda route: route.abort())
    press(page, "Take back")
    if offline:
        expect(window.field).to_have_value("at sxi")
        window.send("at six")
        expect(window.pending).to_contain_text("Not sent yet")
    page.unroute_all(behavior="ignoreErrors")

    expect(page.locator("#toasts")).to_contain_text("had already gone out")
    expect(window.field).to_have_value("at six" if offline else "")
    expect(window.pending).to_have_count(0)
    assert room.texts() == ["at sxi"]


def test_three_that_are_taken_back_return_in_order(open_chat, anna, room):
    window = open_chat(anna, room)
    window.page.context.set_offline(True)
    for text in "one", "two", "three":
        window.send(text)
    for left in 2, 1, 0:
        press(window.pending.first, "Take back")
        expect(window.pending).to_have_count(left)
    expect(window.field).to_have_value("one\ntwo\nthree")
    window.page.context.set_offline(False)
    window.field.press("Enter")
    expect(window.message(1)).to_be_visible()
    assert room.texts() == ["one\ntwo\nthree"]


def test_whoever_is_removed_while_writing_keeps_the_text_and_is_told(open_chat, boris, room):
    room.say(boris, "sent")
    window = open_chat(boris, room)
    window.field.press("ArrowUp")
    window.page.keyboard.type(" and corrected")
    window.field.fill("a long answer")
    ChatMember.objects.get(chat=room.id, user=boris).delete()
    expect(window.page.locator("#read-only")).to_contain_text("You are no longer in this chat.")
    expect(window.field).to_have_value("sent and corrected\na long answer")
    expect(window.messages).to_have_count(0)

    enrol(room.id, [boris.pk])
    expect(window.message(1)).to_be_visible()
    expect(window.page.locator("#read-only")).to_be_hidden()
    expect(window.field).to_have_value("sent and corrected\na long answer")


def test_a_draft_in_a_chat_that_is_lost_can_be_copied(open_chat, boris, room, direct):
    window = open_chat(boris, room, permissions=["clipboard-read", "clipboard-write"])
    window.field.fill("a long answer")
    window.switch_to(direct)
    ChatMember.objects.get(chat=room.id, user=boris).delete()
    press(window.page, "Copy what you wrote")
    expect(window.page.get_by_text("Copied.")).to_be_visible()
    assert window.page.evaluate("navigator.clipboard.readText()") == "a long answer"


def test_enter_during_uploads_sends_when_they_end_in_the_order_picked(open_chat, anna, room):
    window = open_chat(anna, room)
    page, names = window.page, ["1.png", "2.png", "3.png"]
    uploads = hold_requests(page, "**/files")
    page.locator("[name=picker]").set_input_files([picked(name, png()) for name in names])
    window.send("three views")
    expect(window.pending).to_contain_text("Goes out when its files have been uploaded.")
    window.send("the next one")
    window.wait_for(lambda: len(uploads) == 3)
    for upload in reversed(uploads):
        with page.expect_response("**/files"):
            upload.continue_()

    expect(window.message(2)).to_contain_text("the next one")
    pictures = window.message(1).locator(".files img")
    assert pictures.evaluate_all("all => all.map(one => one.alt)") == names


def test_an_eleventh_file_is_refused_before_it_is_uploaded(open_chat, anna, room):
    window = open_chat(anna, room)
    uploads = hold_requests(window.page, "**/files")
    files = [picked(f"{number}.txt") for number in range(1, 12)]
    window.page.locator("[name=picker]").set_input_files(files)
    expect(window.problem).to_have_text(
        "11.txt was not attached: a message holds at most 10 files."
    )
    expect(window.page.locator(".attachments li")).to_have_count(10)
    assert len(uploads) <= 10


@pytest.mark.parametrize("where", ["here", "from another device"])
def test_drafts_and_the_outbox_leave_the_browser_at_logout(open_chat, anna, room, where):
    room.say(anna, "root")
    window = open_chat(anna, room, "?thread=1")
    page = window.page
    page.route(SENDING, lambda route: route.abort())
    window.send("secret one")
    window.field.fill("secret two")
    page.get_by_label("Reply in this thread").fill("secret three")
    assert page.evaluate("JSON.stringify(localStorage)").count("secret") == 3
    if where == "here":
        account_menu(page, "Log out")
        press(dialog(page, "Log out?"), "Log out")
    else:
        logins.end_all(anna.pk)
    page.wait_for_url(re.compile("/login"))
    assert "secret" not in page.evaluate("JSON.stringify(localStorage)")
