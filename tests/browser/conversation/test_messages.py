import re

from playwright.sync_api import expect

from chat.history.append import append
from chat.history.record import Body, Kind
from chat.identity.actor import Actor
from chat.messages import actions
from chat.storage.clock import now_ms

DAY_MS = 86_400_000


def test_two_people_talk_with_typing_presence_and_read_marks(open_chat, anna, boris, direct):
    hers = open_chat(anna, direct)
    expect(hers.page.locator(".chat-subtitle")).to_contain_text("Away")
    hers.send("Are you there?")
    expect(hers.message(1)).to_be_visible()
    expect(hers.page.locator("#seen")).to_be_hidden()

    his = open_chat(boris, direct)
    expect(hers.page.locator("#seen")).to_be_visible()
    expect(hers.page.locator(".chat-subtitle")).to_contain_text("Online")
    his.field.press_sequentially("Yes")
    expect(hers.page.locator("#typing")).to_have_text("Boris Lind is typing…")
    his.field.press("Enter")
    expect(hers.message(2)).to_contain_text("Yes")
    expect(hers.page.locator("#announcer")).to_have_text("New message from Boris Lind")
    expect(hers.page.locator("#typing")).to_be_empty()
    expect(hers.page.locator("#seen")).to_be_hidden()


def test_days_are_divided_and_one_authors_run_is_grouped(open_chat, anna, boris, room):
    room.fill(1, start=now_ms() - DAY_MS)
    room.fill(2, start=now_ms(), step=0)
    room.say(boris, "another voice")
    window = open_chat(anna, room, timezone_id="UTC")
    expect(window.page.locator(".divider.day")).to_have_text(["Yesterday", "Today"])
    continued = window.page.locator(".message.continued")
    expect(continued).to_have_attribute("data-seq", "3")


def test_editing_and_deleting_reach_the_other_window_and_its_quotes(open_chat, anna, boris, room):
    room.say(boris, "High tide at six")
    room.say(anna, "Thanks", reply_to=1)
    hers, his = open_chat(anna, room), open_chat(boris, room)
    his.press(2, "More actions")
    expect(his.page.get_by_role("menuitem", name="Copy link")).to_be_visible()
    expect(his.page.get_by_role("menuitem", name=re.compile("Edit|Delete"))).to_have_count(0)
    his.page.keyboard.press("Escape")

    his.field.press("ArrowUp")
    editor = his.page.get_by_label("Edit the message")
    editor.fill(" ")
    editor.press("Enter")
    expect(his.message(1).get_by_role("alert")).to_have_text("This message is empty.")
    editor.fill("High tide at seven")
    hers.press(1, "👍")
    expect(his.message(1).locator(".reaction")).to_have_count(1)
    editor.press("Enter")
    expect(hers.message(1)).to_contain_text("High tide at seven (edited)")
    expect(hers.message(2).locator(".quote")).to_contain_text("High tide at seven")
    expect(his.field).to_be_focused()

    hers.choose(1, "Delete")
    hers.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(his.message(1)).to_contain_text("This message was deleted.")
    expect(his.message(2).locator(".quote")).to_have_text("The original message is gone.")


def test_a_reply_is_counted_listed_and_jumps_to_its_original(open_chat, anna, boris, room):
    room.fill(400)
    hers, his = open_chat(anna, room, "?at=10"), open_chat(boris, room, "?at=10")
    his.press(10, "Reply")
    expect(his.page.locator("#reply-bar")).to_contain_text("message 10")
    his.send("first answer")
    hers.message(10).get_by_role("button", name="1 reply").click()
    expect(hers.panel.locator(".message-body")).to_contain_text(["message 10", "first answer"])

    his.message(401).locator(".quote").click()
    expect(his.message(10)).to_be_in_viewport(ratio=1)
    hers.press(10, "Reply")
    hers.send("second answer")
    expect(hers.panel.locator(".message-body").last).to_have_text("second answer")
    expect(his.message(10).locator(".reply-count")).to_have_text("2 replies")
    actions.delete(Actor(boris.pk), room.id, 401)
    expect(his.message(10).locator(".reply-count")).to_have_text("1 reply")


def test_one_person_gives_two_reactions_and_takes_one_back(open_chat, anna, boris, room):
    room.say(boris, "Shipped")
    hers, his = open_chat(anna, room), open_chat(boris, room)
    hers.press(1, "👍")
    hers.press(1, "Add a reaction")
    hers.page.get_by_label("Search emoji").fill("Party popper")
    expect(hers.page.locator(".emoji-grid button")).to_have_text(["🎉"])
    hers.page.keyboard.press("Enter")
    expect(his.message(1).locator(".reaction")).to_have_text(["👍 1", "🎉 1"])

    his.message(1).get_by_role("button", name="🎉 1").click()
    hers.message(1).get_by_role("button", name="👍 1", pressed=True).click()
    expect(his.message(1).locator(".reaction")).to_have_text(["🎉 2"])


def test_a_pin_is_listed_live_and_leads_to_its_message(open_chat, anna, boris, room):
    room.fill(400)
    hers, his = open_chat(anna, room), open_chat(boris, room, "?at=7")
    hers.page.get_by_role("button", name="Pinned messages").click()
    expect(hers.panel).to_contain_text("Nothing is pinned")
    his.choose(7, "Pin")
    hers.panel.locator("a.message-time").click()
    expect(hers.message(7)).to_be_in_viewport()
    expect(hers.message(7)).to_contain_text("Pinned")
    his.choose(7, "Unpin")
    expect(hers.panel).to_contain_text("Nothing is pinned")


def test_the_link_to_a_message_can_be_copied(open_chat, anna, room, server):
    room.say(anna, "Remember this")
    window = open_chat(anna, room, permissions=["clipboard-read", "clipboard-write"])
    window.choose(1, "Copy link")
    expect(window.page.get_by_text("Link copied.")).to_be_visible()
    copied = window.page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{server.url}/chats/{room.id}?at=1"


def test_a_live_notice_is_worded_in_the_readers_language(open_chat, anna, room):
    window = open_chat(anna, room, locale="ru")
    with window.page.expect_response("**/messages/1") as reworded:
        append(room.id, Body(text="A *notice*"), kind=Kind.NOTICE)
    assert reworded.value.headers["content-language"] == "ru"
    expect(window.message(1).locator("em")).to_have_text("notice")


def test_a_sender_with_no_account_is_shown_by_name(open_chat, anna, room):
    window = open_chat(anna, room)
    for name in "Build server", "Weather":
        append(room.id, Body(text="ok", author_name=name))
    expect(window.page.locator(".message:not(.continued) .message-author")).to_have_text(
        ["Build server", "Weather"]
    )
