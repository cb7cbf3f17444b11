"""Unread means not seen."""

import pytest
from playwright.sync_api import expect

from chat.history.append import append
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.unread.actions import mark_read
from tests.browser.rooms.shell import mentions, unread

# Headless pages always have the focus, and always draw.
LOSE_FOCUS = "() => { document.hasFocus = () => false }"
HIDE = """() => {
    const [draw, due] = [requestAnimationFrame, []];
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    window.requestAnimationFrame = (callback) => due.push(callback);
    window.unhide = () => {
        delete document.hidden;
        window.requestAnimationFrame = draw;
        due.forEach((callback) => draw(callback));
    };
}"""
RETURN = """() => {
    delete document.hasFocus;
    window.unhide?.();
    dispatchEvent(new Event("focus"));
}"""


@pytest.mark.parametrize("away", ["asleep", "unfocused", "hidden"])
def test_what_came_while_away_waits_at_its_first_message(open_chat, anna, boris, room, away):
    room.fill(40)
    window = open_chat(anna, room)
    page = window.page
    if away == "asleep":
        page.context.set_offline(True)
        page.locator("html[data-live=offline]").wait_for()
    else:
        page.evaluate(LOSE_FOCUS if away == "unfocused" else HIDE)
    for number in range(350):
        append(room.id, Body(text=f"news {number}"), author_id=boris.pk)
    room.say(boris, "@anna look")
    page.context.set_offline(False)
    expect(mentions(page, room.id)).to_have_text("@1")
    page.evaluate(RETURN)

    window.wait_for(lambda: room.standing(anna).read_seq > 40)
    expect(page.locator(".divider.unread")).to_be_in_viewport()
    expect(page.locator(".divider.unread + .message")).to_have_attribute("data-seq", "41")
    standing = room.standing(anna)
    assert (standing.unread > 320, standing.mentions) == (True, 1)


@pytest.fixture
def backlog(anna, boris, room):
    room.fill(10)
    for number in range(300):
        append(room.id, Body(text=f"news {number}"), author_id=boris.pk)
    return room


@pytest.mark.parametrize("offline", [False, True])
def test_sending_leaves_unread_what_is_below(open_chat, anna, backlog, offline):
    window = open_chat(anna, backlog)
    page = window.page
    window.wait_for(lambda: backlog.standing(anna).read_seq > 10)
    page.context.set_offline(offline)
    window.send("before reading on")
    expect(page.locator(".message", has_text="before reading on")).to_be_in_viewport()
    page.context.set_offline(False)
    window.wait_for(lambda: backlog.standing(anna).last_seq == 311)
    window.send("and again")
    expect(window.message(312)).to_be_in_viewport()

    left = backlog.standing(anna).unread
    assert left > 270
    page.get_by_role("button", name=f"{left} unread messages").click()
    expect(window.message(311 - left)).to_be_in_viewport()


def test_a_search_hit_among_the_unread_marks_nothing(open_chat, anna, backlog, direct):
    window = open_chat(anna, direct)
    page = window.page
    page.goto('/search?q="news 200"')
    page.locator(".hit-place").click()
    expect(window.message(211)).to_be_focused()
    window.scroll_by(400)
    expect(page.locator("#unread-bar")).to_contain_text("300 unread messages")
    assert backlog.standing(anna).unread == 300

    page.get_by_role("button", name="Mark as read").click()
    expect(unread(page, backlog.id)).to_have_count(0)
    window.wait_for(lambda: backlog.standing(anna).unread == 0)


def test_what_is_marked_unread_stays_so_while_on_screen(open_chat, anna, boris, room, direct):
    for text in "one", "two", "three":
        room.say(boris, text)
    mark_read(Actor(anna.pk), room.id, 3)
    window = open_chat(anna, room)
    token = window.page.locator("meta[name=csrf-token]").get_attribute("content")
    path = f"/api/v1/chats/{room.id}/unread"
    assert window.page.request.post(path, data={"seq": 2}, headers={"X-CSRFToken": token}).ok
    expect(window.page.locator(".divider.unread + .message")).to_contain_text("two")
    room.say(boris, "four")
    expect(window.page.locator("#unread-bar")).to_contain_text("3 unread messages")
    window.switch_to(direct)
    assert room.standing(anna).unread == 3
    window.switch_to(room)
    window.wait_for(lambda: room.standing(anna).unread == 0)
