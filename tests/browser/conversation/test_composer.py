from playwright.sync_api import expect

from chat.identity.actor import Actor
from chat.rooms.actions import update
from chat.rooms.membership import set_blocked
from tests.browser.conversation.window import Window


def test_enter_does_not_send_for_an_input_method_or_with_shift(open_chat, anna, room):
    window = open_chat(anna, room)
    chrome = window.page.context.new_cdp_session(window.page)
    expect(window.field).to_be_focused()
    chrome.send("Input.imeSetComposition", {"text": "しお", "selectionStart": 2, "selectionEnd": 2})
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
    chrome.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **enter})
    chrome.send("Input.insertText", {"text": "潮"})
    window.field.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})  # As Safari does it.
    window.field.press("Shift+Enter")
    window.field.press_sequentially("tide")
    window.field.press("Enter")
    expect(window.message(1)).to_be_visible()
    assert room.texts() == ["潮\ntide"]


def test_each_chat_keeps_its_own_draft(open_chat, anna, room, direct):
    room.say(anna, "the original")
    window = open_chat(anna, room)
    window.press(1, "Reply")
    window.field.fill("for the channel")
    window.page.goto(f"/chats/{direct.id}")
    expect(window.field).to_have_value("")
    window.field.fill("for Boris")
    window.page.go_back()
    expect(window.field).to_have_value("for the channel")
    expect(window.page.locator("#reply-bar")).to_contain_text("the original")

    window.field.press("Escape")
    window.field.press("Enter")
    expect(window.message(2).locator(".message-body")).to_have_text("for the channel")
    expect(window.message(2).locator(".quote")).to_have_count(0)
    window.page.reload()
    expect(window.message(2)).to_be_visible()
    expect(window.field).to_have_value("")


def test_two_tabs_share_the_draft_and_the_outbox(open_chat, anna, room):
    first = open_chat(anna, room)
    second = Window(first.page.context.new_page())
    second.page.goto(first.page.url)
    second.wait_until_live()
    first.page.context.set_offline(True)
    first.field.fill("only once")
    expect(second.field).to_have_value("only once")
    second.field.press("Enter")
    expect(first.field).to_have_value("")
    expect(first.pending).to_contain_text("only once")
    first.page.context.set_offline(False)
    for window in first, second:
        expect(window.pending).to_have_count(0)
        expect(window.messages).to_have_count(1)
    assert room.texts() == ["only once"]


def test_empty_and_overlong_text_is_explained_and_kept(open_chat, anna, room):
    window = open_chat(anna, room)
    window.send("  ")
    expect(window.problem).to_have_text("Write a message or attach a file first.")
    window.send("x" * 10_001)
    expect(window.problem).to_have_text("This message has 10,001 characters; the limit is 10,000.")
    expect(window.field).to_have_value("x" * 10_001)
    window.send("x" * 9_999 + "🌊")
    expect(window.message(1)).to_be_visible()
    assert room.texts() == ["x" * 9_999 + "🌊"]


def test_a_chat_that_closes_is_read_only_and_keeps_what_was_typed(open_chat, anna, boris, room):
    hers, his = open_chat(anna, room), open_chat(boris, room)
    his.field.fill("last words")
    update(Actor(anna.pk), room.id, archived=True)
    expect(hers.page.locator("#read-only")).to_contain_text("This chat is archived.")
    expect(hers.field).to_be_hidden()
    his.field.press("Enter")
    expect(his.problem).to_have_text("This chat is archived.")
    expect(his.field).to_have_value("last words")

    update(Actor(anna.pk), room.id, archived=False)
    expect(hers.field).to_be_visible()


def test_whoever_blocked_is_told_how_to_write_again(open_chat, anna, direct):
    set_blocked(Actor(anna.pk), "boris", blocked=True)
    window = open_chat(anna, direct)
    expect(window.page.locator("#read-only")).to_contain_text("You have blocked Boris Lind.")


def test_a_message_sent_while_redis_is_down_waits_and_goes_out_once(
    open_chat, anna, room, commands
):
    window = open_chat(anna, room)
    with commands.down("redis"):
        window.send("patient")
        expect(window.pending).to_contain_text("Redis")
    expect(window.message(1)).to_contain_text("patient")
    expect(window.pending).to_have_count(0)
    assert window.seqs() == [1]
