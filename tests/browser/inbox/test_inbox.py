import re

import pytest
from playwright.sync_api import expect

from chat.storage import keys
from chat.storage.client import redis
from tests.browser.rooms.shell import PHONE, expect_chat, mentions, press, row, unread
from tests.browser.rooms.test_reach import SPILLS_SIDEWAYS
from tests.delayed.schedule import deliver, make_due
from tests.people import channel_of, direct_of


def cards(page):
    return page.locator(".inbox-list > li")


def card(page, text):
    return cards(page).filter(has_text=text)


@pytest.fixture
def one_of_each(anna, boris, clara, harbour):
    anna.say(harbour, "Who has the keys?")
    boris.say(harbour, "Under the mat", thread=1)
    boris.say(harbour, "The ferry is late")
    boris.say(harbour, "@anna can you call them?")
    clara.say(direct_of(anna, clara), "Lunch at noon?")
    reminder = {"chat_id": harbour, "seq": 3, "send_at": "in 20 min"}
    make_due(anna, anna.post("/delayed/reminders", reminder)["id"])
    deliver()


def test_each_kind_is_answered_or_done_in_place_by_the_keyboard(visit, anna, harbour, one_of_each):
    page = visit(anna)
    expect(cards(page).locator("h2 .badge")).to_have_text(
        ["Reminder", "Direct message", "Mention", "Thread"]
    )
    expect(card(page, "Under the mat")).to_contain_text("Who has the keys?")
    expect(page.locator("#inbox-count")).to_have_text("4")

    page.keyboard.press("j")
    page.keyboard.press("d")
    for left, answer in (3, "Yes"), (2, "Calling now"), (1, "Found them"):
        expect(cards(page)).to_have_count(left)
        page.keyboard.press("r")
        page.keyboard.type(answer)
        page.keyboard.press("Enter")

    expect(cards(page)).to_have_count(0)
    expect(page.locator("#home-summary")).to_contain_text("1 chat has unread messages")
    expect(unread(page, harbour)).to_have_text("1")
    answers = [(one["text"], one["thread"]) for one in anna.read(harbour, "after=4")["messages"]]
    assert answers == [("Calling now", 4), ("Found them", 1)]


def test_it_follows_what_happens_and_keeps_a_reply_being_written(visit, anna, boris, harbour):
    page = visit(anna)
    expect(page.locator("#home-summary")).to_have_text("You are all caught up.")
    boris.say(harbour, "@anna first")
    press(card(page, "first"), "Reply")
    page.keyboard.type("half a")

    boris.say(harbour, "@anna second")
    boris.patch(f"/chats/{harbour}/messages/2", {"text": "@anna corrected"})
    expect(card(page, "corrected")).to_be_visible()
    boris.delete(f"/chats/{harbour}/messages/1")
    anna.post(f"/chats/{harbour}/read", {"seq": 2})
    expect(cards(page).locator(".message-card")).to_have_count(0)
    page.keyboard.type(" reply")
    expect(cards(page).get_by_role("textbox")).to_have_value("half a reply")


def test_an_entry_goes_when_its_message_expires(open_page, anna, boris, harbour):
    boris.say(harbour, "@anna for your eyes")
    redis().hset(keys.chat(harbour).meta, "max_age", 3600)
    page = open_page(anna.user, None)
    page.clock.install()
    page.goto("/")
    expect(cards(page)).to_have_count(1)
    page.locator("html[data-live=online]").wait_for()

    redis().hset(keys.chat(harbour).meta, "hidden_below", 2)
    page.clock.run_for(61_000)
    expect(cards(page)).to_have_count(0)


def test_a_mention_in_a_muted_chat_is_shown_and_reached_by_the_keyboard(
    visit, anna, boris, harbour
):
    anna.patch(f"/chats/{harbour}", {"muted": True})
    boris.say(harbour, "@anna the ferry")
    page = visit(anna)
    expect(page.locator("#home-summary")).to_have_text("1 message is waiting for you.")
    page.keyboard.press("Alt+Shift+ArrowDown")
    expect_chat(page, "harbour")
    expect(mentions(page, harbour)).to_have_count(0)

    boris.say(harbour, "@anna in a thread", thread=1)
    expect(page.locator("#inbox-count")).to_have_text("1")
    page.keyboard.press("Alt+Shift+ArrowDown")
    expect(card(page, "in a thread")).to_be_visible()
    page.keyboard.press("j")
    page.keyboard.press("o")
    expect(page).to_have_url(re.compile(f"/chats/{harbour}"))
    expect(page.locator("#inbox-count")).to_be_empty()


def test_marking_all_read_can_be_undone(visit, anna, harbour, one_of_each):
    page = visit(anna)
    press(page, "Mark all read")
    expect(page.locator("#home-summary")).to_have_text("You are all caught up.")
    expect(unread(page, harbour)).to_have_count(0)

    page.keyboard.press("Enter")
    expect(cards(page)).to_have_count(4)
    expect(unread(page, harbour)).to_have_text("2")


def test_the_space_bar_reads_through_every_chat(visit, anna, boris, harbour):
    skipped, long = (channel_of(anna, boris, title=title) for title in ("skipped", "long"))
    boris.say(harbour, "@anna first, for its mention")
    for number in range(30):
        boris.say(long, f"line {number}")
    boris.say(skipped, "not now")
    page = visit(anna)
    page.keyboard.press("Alt+Shift+U")
    page.wait_for_url("**/unread")  # The inbox has a card with the same words.
    shown = page.locator(".inbox-card:visible")

    expect(shown).to_contain_text("first, for its mention")
    boris.say(harbour, "came meanwhile")
    page.keyboard.press("Space")
    expect(shown.locator(".markdown")).to_have_text(["came meanwhile"])
    page.keyboard.press("Space")
    expect(shown).to_contain_text("not now")
    page.keyboard.press("s")

    last = shown.get_by_text("line 29")
    expect(last).not_to_be_in_viewport()
    while last.bounding_box()["y"] + last.bounding_box()["height"] > page.viewport_size["height"]:
        page.keyboard.press("Space")
    assert anna.get(f"/chats/{long}")["unread"] == 30
    page.keyboard.press("Space")
    expect(page.get_by_text("Nothing more to read")).to_be_visible()
    left = {chat["id"]: chat["unread"] for chat in anna.get("/chats")["chats"]}
    assert left == {harbour: 0, long: 0, skipped: 1}


@pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["light", "dark phone"],
)
def test_every_screen_is_accessible_and_fits(visit, axe, anna, harbour, one_of_each, look):
    anna.post(f"/chats/{harbour}/messages/3/forward", {"chat_id": harbour})
    anna.put(f"/chats/{harbour}/messages/5/save")
    page = visit(anna, reduced_motion="reduce", **look)
    press(card(page, "Under the mat"), "Reply")
    for tab, text in [
        ("For you", "Lunch at noon?"),
        ("All unread", "can you call them?"),
        ("Saved for later", "Forwarded from Boris Lind"),
    ]:
        page.get_by_role("link", name=tab).click()
        expect(page.get_by_text(text)).to_be_visible()
        axe(page)
        assert not page.evaluate(SPILLS_SIDEWAYS), tab


def test_the_undo_outlasts_a_look_at_a_chat(visit, anna, harbour, one_of_each):
    page = visit(anna)
    press(page, "Mark all read")
    expect(unread(page, harbour)).to_have_count(0)
    page.get_by_role("link", name="All unread").click()
    expect(page.get_by_role("heading", name="Nothing more to read")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    row(page, harbour).click()
    expect_chat(page, "harbour")

    page.get_by_role("link", name="Inbox").click()
    press(page, "Undo")
    expect(card(page, "Lunch at noon?")).to_be_visible()


def test_a_reply_that_was_begun_shows_again(visit, anna, boris, harbour):
    boris.say(harbour, "@anna the ferry")
    page = visit(anna)
    press(cards(page), "Reply")
    page.keyboard.type("half a reply")
    page.get_by_role("link", name="Saved for later").click()
    expect(page.get_by_text("Nothing is saved for later")).to_be_visible()

    for come_back in page.go_back, page.reload:
        come_back()
        expect(cards(page).get_by_role("textbox")).to_have_value("half a reply")
    boris.delete(f"/chats/{harbour}/messages/1")
    expect(cards(page).locator(".message-card")).to_have_count(0)
    press(cards(page), "Done")
    expect(cards(page)).to_have_count(0)


def test_a_reply_without_a_connection_waits_in_sight_and_settles_its_entry(
    visit, anna, boris, harbour
):
    boris.say(harbour, "@anna the ferry")
    elsewhere = channel_of(anna, title="elsewhere")
    page = visit(anna, f"/chats/{elsewhere}")
    page.get_by_role("link", name="Inbox").click()
    press(cards(page), "Reply")
    page.context.set_offline(True)
    press(cards(page), "Done")
    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
    press(cards(page), "Reply")
    page.keyboard.type("On it")
    page.keyboard.press("Enter")
    press(cards(page), "Take back")
    expect(cards(page).get_by_role("textbox")).to_have_value("On it")
    page.keyboard.press("Enter")
    expect(cards(page).locator(".inbox-waiting")).to_contain_text("On it")

    row(page, elsewhere).click()
    page.context.set_offline(False)
    expect(page.locator("#toasts")).not_to_contain_text("cannot be reached")
    expect(page.locator("#inbox-count")).to_be_empty()
    assert anna.texts(harbour)[1:] == ["On it"]
