import re

import pytest
from playwright.sync_api import expect

from chat.history.record import Body
from chat.history.trim import trim
from tests.browser.conversation.window import Thread, picked


def test_a_discussion_stays_in_its_thread(open_chat, anna, boris, room):
    room.say(anna, "Which berth?")
    hers, his = open_chat(anna, room), open_chat(boris, room)
    his.field.fill("for the channel")
    his.press(1, "Answer in a thread")
    thread = Thread(his)
    expect(thread.field).to_be_focused()
    thread.panel.locator("[name=picker]").set_input_files(picked("map.txt"))
    thread.send("Number four")
    expect(thread.message(2)).to_contain_text("map.txt")
    expect(his.field).to_have_value("for the channel")

    link = hers.message(1).locator(".thread-link")
    expect(link).to_have_accessible_name(re.compile(r"1 reply New replies Boris Lind Today"))
    assert hers.seqs() == [1]
    assert room.standing(anna).unread == 0
    link.click()
    answer = Thread(hers)
    answer.message(2).hover()
    answer.message(2).get_by_role("button", name="👍").click()
    expect(thread.message(2).locator(".reaction")).to_have_text("👍 1")
    thread.field.press("ArrowUp")
    his.page.keyboard.type("teen\n")
    expect(answer.message(2)).to_contain_text("Number fourteen (edited)")

    answer.panel.get_by_label("Also send to the channel").check()
    answer.send("Fourteen it is")
    expect(his.message(3)).to_contain_text("Replied in a thread")
    expect(thread.message(3)).to_contain_text("Also sent to the chat")
    expect(answer.panel.get_by_label("Also send to the channel")).not_to_be_checked()
    expect(link).to_contain_text("2 replies")
    assert his.seqs() == [1, 3]


def test_a_reply_can_be_scheduled(open_chat, anna, room):
    room.say(anna, "Stand-up")
    window = open_chat(anna, room, "?thread=1")
    thread = Thread(window)
    thread.field.fill("My part")
    thread.panel.get_by_role("button", name="Schedule for later").click()
    with window.page.expect_response("**/api/v1/delayed") as scheduled:
        window.page.get_by_role("menuitem", name="In an hour").click()
    assert scheduled.value.json()["thread"] == 1
    expect(thread.panel).to_contain_text("1 scheduled message")
    expect(thread.field).to_have_value("")


def test_following_leaving_and_reading(open_chat, anna, boris, room):
    room.say(boris, "Rota")
    window = open_chat(anna, room, "?thread=1")
    thread = Thread(window)

    def standing():
        return window.page.request.get(f"/api/v1/chats/{room.id}/threads/1").json()

    thread.panel.get_by_role("button", name="Follow").click()
    leave = thread.panel.get_by_role("button", name="Leave the thread")
    expect(leave).to_be_visible()
    thread.field.press("Escape")
    expect(window.page).to_have_url(f"/chats/{room.id}")
    room.say(boris, "Monday is mine", thread=1)
    expect(window.message(1)).to_contain_text("1 reply")
    assert standing()["unread"] == 1

    window.page.go_back()
    expect(thread.panel.locator(".divider.unread + .message")).to_contain_text("Monday is mine")
    window.wait_for(lambda: standing()["unread"] == 0)
    leave.click()
    window.wait_for(lambda: not standing()["following"])


def test_a_link_opens_a_reply_in_a_long_thread_that_outlives_its_root(open_chat, anna, room):
    room.say(anna, "The root")
    room.fill(500, body=lambda seq: Body(text=f"reply {seq}", thread=1))
    room.say(anna, "Afterwards")
    window = open_chat(anna, room, "?at=250")
    thread = Thread(window)
    expect(thread.message(250)).to_be_focused()
    expect(thread.message(250)).to_be_in_viewport(ratio=1)
    assert window.seqs() == [1, 502]

    trim(room.id, 495)
    expect(thread.panel).to_contain_text("The message that began this thread is no longer kept.")
    thread.panel.get_by_role("button", name="Close").click()
    window.page.get_by_role("button", name="Threads that are still kept").click()
    window.panel.locator(".thread-link").click()
    thread.send("Still here")
    expect(thread.texts).to_have_text([*(f"reply {seq}" for seq in range(495, 502)), "Still here"])


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_a_thread_by_keyboard_at_any_width(open_chat, axe, anna, boris, room, scheme, width):
    room.say(boris, "Lunch?")
    room.say(boris, "Say so here", thread=1, also_to_chat=True)
    window = open_chat(anna, room, color_scheme=scheme, viewport={"width": width, "height": 800})
    page, thread = window.page, Thread(window)
    axe(page)
    for key in "Alt+ArrowUp", "ArrowUp", "t":
        page.keyboard.press(key)
    expect(thread.field).to_be_focused()
    page.keyboard.type("Yes\n")
    expect(thread.message(3)).to_be_in_viewport(ratio=1)
    assert thread.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    axe(page)
    page.keyboard.press("Escape")
    expect(window.message(1)).to_be_focused()


def test_a_long_list_of_threads_does_not_let_the_page_scroll(open_chat, anna, room):
    for root in range(1, 16, 2):
        room.say(anna, "Which berth?\n" * 8)
        room.say(anna, "Number four", thread=root)
    page = open_chat(anna, room).page
    page.locator("#chat-header").get_by_role("button", name="Threads").click()

    expect(page.locator(".panel-body .thread-link")).to_have_count(8)
    assert page.locator("#main").evaluate("main => main.scrollHeight - main.clientHeight") == 0
