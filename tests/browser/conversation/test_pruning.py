import pytest
from playwright.sync_api import expect

from chat.history.trim import trim
from chat.identity.actor import Actor
from chat.messages import actions
from chat.storage import keys
from chat.storage.clock import now_ms
from chat.storage.scripts import Script
from tests.browser.rooms.shell import wait_until_live

HOUR = 3600
MAX_AGE = Script("tests/browser/conversation/max_age.lua", "write")


def set_max_age(chat_id, seconds):
    """Without a rule, and so without the notice that a rule would post."""
    MAX_AGE(keys.chat(chat_id), [chat_id, seconds])


def test_pruned_messages_leave_the_screen_and_the_top_ends_cleanly(open_chat, anna, boris, room):
    room.fill(200)
    reply = room.say(boris, "about that", reply_to=3)
    window = open_chat(anna, room, "?at=180")
    expect(window.message(reply).locator(".quote")).to_contain_text("message 3")
    top = window.text_top(180)

    trim(room.id, 160)
    expect(window.messages.first).to_have_attribute("data-seq", "160")
    expect(window.message(reply).locator(".quote")).to_have_text("The original message is gone.")
    assert window.text_top(180) == pytest.approx(top, abs=1)
    window.scroll_by(-100_000)
    expect(window.page.get_by_text("Earlier messages are no longer kept.")).to_be_in_viewport()

    trim(room.id, reply + 1)
    expect(window.messages).to_have_count(0)
    window.send("a fresh start")
    expect(window.message(reply + 1)).to_be_in_viewport()


def test_a_reader_whose_whole_window_is_pruned_lands_on_the_oldest_left(open_chat, anna, room):
    room.fill(900)
    window = open_chat(anna, room, "?at=50")
    trim(room.id, 600)
    expect(window.message(600)).to_be_in_viewport()

    window.page.goto(f"/chats/{room.id}?at=50")
    expect(window.page.get_by_text("That message is not in this chat's history.")).to_be_visible()


def test_a_message_leaves_the_screen_as_it_passes_the_maximum_age(open_chat, anna, boris, room):
    written = now_ms() - HOUR * 1000
    room.fill(1, start=written)
    reply = room.say(boris, "newer", reply_to=1)
    window = open_chat(anna, room)
    window.press(1, "Reply")
    expect(window.page.locator("#reply-bar")).to_contain_text("message 1")

    set_max_age(room.id, (now_ms() - written) // 1000 + 3)
    expect(window.message(reply).locator(".quote")).to_have_text("The original message is gone.")
    expect(window.page.locator("#reply-bar")).to_have_text("The original message is gone.")
    assert window.seqs() == [reply]


def test_messages_expire_while_the_server_cannot_be_reached(open_chat, anna, room):
    room.fill(3)
    set_max_age(room.id, HOUR)
    window = open_chat(anna, room, before=lambda page: page.clock.install())
    expect(window.messages).to_have_count(3)
    window.page.context.set_offline(True)
    window.page.clock.fast_forward(HOUR * 1000)
    expect(window.messages).to_have_count(0)


def test_a_search_hit_goes_as_it_passes_the_maximum_age(open_page, anna, room):
    room.fill(1, start=now_ms() - HOUR * 500)
    room.say(anna, "a newer message")
    set_max_age(room.id, HOUR)
    page = open_page(anna, None)
    page.clock.install()
    with page.expect_response("**/messages?limit=1"):
        page.goto("/search?q=message")
    expect(page.locator(".search-hit")).to_have_count(2)
    page.clock.fast_forward(HOUR * 600)
    expect(page.locator(".search-hit .message-body")).to_have_text(["a newer message"])
    expect(page.locator("#search-status")).to_contain_text("1 message found")


def test_a_search_hit_that_was_deleted_unheard_goes_on_reconnecting(open_page, anna, room):
    room.fill(2)
    page = open_page(anna, None)
    with page.expect_response("**/messages?limit=1"):
        page.goto("/search?q=message")
    wait_until_live(page).context.set_offline(True)
    page.locator("html[data-live=offline]").wait_for()
    actions.delete(Actor(anna.pk), room.id, 1)
    page.context.set_offline(False)
    expect(page.locator(".search-hit")).to_have_count(1)
