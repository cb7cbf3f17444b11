"""One page stays alive, and what the reader leaves behind waits for them."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from chat.accounts.profile import set_avatar, set_display_name
from chat.identity.actor import Actor
from chat.messages import actions
from tests.browser.conversation.window import hold_requests, picked, png


def go(page, name):
    page.locator("#sidebar").get_by_role("link", name=name).click()


def test_views_change_without_a_load_or_a_new_socket(open_chat, anna, boris, room, direct):
    room.fill(120)
    window = open_chat(anna, room, wired=True)
    page, loads = window.page, []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    window.scroll_by(-700)
    reading = window.first_in_view()
    top = window.text_top(reading)

    window.switch_to(direct)
    expect(window.field).to_be_focused()
    actions.edit(Actor(boris.pk), room.id, 120, "edited while away")
    go(page, "Search")
    page.get_by_role("searchbox").fill("message")
    page.keyboard.press("Enter")
    hits = page.locator(".search-hit")
    expect(hits).to_have_count(50)
    page.locator("#main").evaluate("main => main.scrollTop = 900")
    go(page, "Scheduled")
    expect(page).to_have_title("Scheduled · Tidechat")
    go(page, "Tidechat")
    expect(page).to_have_url("/")

    page.route("**/api/v1/search?*", lambda route: route.abort())
    go(page, "Search")
    expect(page).to_have_url("/search?q=message")
    expect(hits).to_have_count(50)
    expect(page.locator("#main")).to_have_js_property("scrollTop", 900)
    window.switch_to(room)
    assert window.text_top(reading) == pytest.approx(top, abs=1)
    expect(window.message(120)).to_contain_text("edited while away")
    page.go_back()
    expect(hits).to_have_count(50)
    page.go_forward()
    expect(page).to_have_title("harbour · Tidechat")
    assert (loads, window.wire.connections) == ([], 1)


def test_an_edit_a_draft_and_an_upload_outlast_a_switch(open_chat, anna, room, direct):
    room.say(anna, "High tide")
    window = open_chat(anna, room)
    uploads = hold_requests(window.page, "**/files")
    window.field.press("ArrowUp")
    window.page.keyboard.type(" at six")
    window.field.fill("and the table")
    window.page.locator("[name=picker]").set_input_files(picked("tides.csv"))

    window.switch_to(direct)
    expect(window.field).to_have_value("")
    expect(window.page.locator(".attachments")).to_be_hidden()
    window.wait_for(lambda: uploads)
    uploads[0].continue_()
    window.page.go_back()
    expect(window.field).to_have_value("and the table")
    expect(window.page.locator(".attachments .hint")).to_have_count(1)
    window.page.get_by_label("Edit the message").press("Enter")
    expect(window.message(1)).to_contain_text("High tide at six (edited)")


def test_a_chat_opens_offline_and_fills_when_it_can(open_chat, anna, boris, room, direct):
    direct.say(boris, "waiting here")
    window = open_chat(anna, room)
    window.page.context.set_offline(True)
    window.page.locator(f"#sidebar a[href='/chats/{direct.id}']").click()
    expect(window.page.locator("#timeline")).to_contain_text("cannot be reached")
    window.send("written offline")
    expect(window.page.locator(".message.pending")).to_be_in_viewport()
    window.page.context.set_offline(False)
    expect(window.messages).to_contain_text(["waiting here", "written offline"])
    expect(window.page.locator(".message.pending")).to_have_count(0)


def test_a_new_name_and_avatar_show_everywhere(open_chat, anna, boris, room, direct):
    room.say(anna, "quoting", reply_to=room.say(boris, "in the channel"))
    direct.say(boris, "in private")
    window = open_chat(anna, room)
    window.switch_to(direct)
    page = window.page
    set_display_name(Actor(boris.pk), "Bo Lindqvist")
    set_display_name(Actor(anna.pk), "Anna Holm")
    set_avatar(Actor(boris.pk), SimpleUploadedFile("me.png", png()))

    for place in "#chat-header", "#timeline .message", f"#sidebar a[href='/chats/{direct.id}']":
        expect(page.locator(place)).to_contain_text("Bo Lindqvist")
        expect(page.locator(place).locator(".avatar img")).to_be_visible()
    expect(page).to_have_title("Bo Lindqvist · Tidechat")
    expect(page.locator(".sidebar-me")).to_contain_text("Anna Holm")
    window.switch_to(room)
    expect(window.message(1).locator(".avatar img")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text(re.compile("Boris Lind|Anna Berg"))


def test_views_that_were_left_leave_nothing_behind(open_chat, anna, room, direct):
    for one in room, direct:
        one.fill(5)
    window = open_chat(anna, room, "?thread=1")
    chrome = window.page.context.new_cdp_session(window.page)
    # Through the page's own links: Playwright would hold on to the elements that it has found.
    tour = """async ([room, direct, rounds]) => {
        const stops = [`a[href="/chats/${direct}"]`, `a[href="/chats/${room}"]`];
        for (const stop of Array(rounds).fill([...stops, "[data-action=pins]"]).flat()) {
            document.querySelector(stop).click();
            do await new Promise(requestAnimationFrame);
            while (document.querySelector("[aria-busy=true], .panel .spinner"));
        }
    }"""

    def listeners():
        chrome.send("HeapProfiler.collectGarbage")
        return chrome.send("Memory.getDOMCounters")["jsEventListeners"]

    window.page.evaluate(tour, [room.id, direct.id, 2])
    before = listeners()
    window.page.evaluate(tour, [room.id, direct.id, 15])
    window.wait_for(lambda: listeners() <= before + 5)


def test_after_a_release_the_next_move_loads_the_new_page(open_chat, anna, room, direct):
    window = open_chat(anna, room, wired=True)
    page = window.page
    page.route("**/upgrades.js", lambda route: route.fulfill(status=404), times=1)
    with page.expect_console_message(lambda line: "404" in line.text):
        window.wire.socket.close()
    window.next_frame()
    page.errors.clear()
    with page.expect_request(lambda request: request.is_navigation_request()):
        window.switch_to(direct)


@pytest.mark.parametrize("query", ["?at=-3", "?at=12).", "?thread=x", "?at=" + "9" * 99])
def test_a_mangled_link_still_opens_its_chat(open_chat, anna, room, query):
    room.fill(70)
    expect(open_chat(anna, room, query).message(70)).to_be_in_viewport()


def test_a_browser_that_is_too_old_is_told_so(open_page):
    page = open_page(None, "/login")
    note = page.get_by_text("Firefox 125, Safari 17.5")
    expect(note).to_be_hidden()
    page.add_init_script("delete HTMLElement.prototype.showPopover")
    page.reload()
    expect(note).to_be_visible()
    expect(page.locator("main")).to_be_hidden()
