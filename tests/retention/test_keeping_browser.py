"""Kept messages, in Chromium."""

import pytest
from playwright.sync_api import expect

from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.storage.clock import now_ms
from retention.models import SitePolicy
from tests.browser.presses.table import button, item
from tests.people import channel_of, direct_of
from tests.retention.chats import fill, person, prune, prune_hourly
from tests.retention.strategies import DAY, age, count

MESSAGES = "#timeline .message[data-seq]:not([data-kind=notice])"


@pytest.fixture
def visit(open_page):
    prune_hourly()

    def visit(caller, path, **options):
        page = open_page(caller.user, path, **options)
        page.wait_for_selector("html[data-live=online]")
        return page

    return visit


def row(page, seq):
    return page.locator(f"#timeline .message[data-seq='{seq}']")


def choose(page, seq, name):
    row(page, seq).hover()
    row(page, seq).get_by_role("button", name="More").click()
    item(page, name).click()


def test_pinning_offers_it_and_it_stays_on_screen_through_a_prune(visit, axe):
    anna, boris = person(count(2)), person(count(2))
    chat = channel_of(anna, boris)
    boris.say(chat, "the decision")
    fill(chat, 3)
    boris.say(chat, "as agreed", reply_to=1)
    page = visit(anna, f"/chats/{chat}")

    choose(page, 1, "Pin")
    button(page, "Keep it too").click()
    expect(row(page, 1).get_by_title(f"Kept by {anna.user.name}")).to_have_text("Kept")
    prune()
    expect(page.locator(MESSAGES)).to_have_count(3)
    expect(page.get_by_text("Before this, only kept messages are left")).to_be_visible()
    expect(row(page, 5).locator(".quote")).to_contain_text("the decision")
    button(page, "Kept messages").click()
    panel = page.get_by_label("Kept messages").filter(has_text="1 of at most 500")
    expect(panel).to_contain_text("the decision")
    axe(page)

    choose(page, 1, "Stop keeping")
    button(page.get_by_role("dialog"), "Stop keeping").click()
    expect(page.locator(MESSAGES)).to_have_count(2)
    expect(row(page, 5).locator(".quote")).to_have_text("The original message is gone.")
    expect(page.get_by_text("Nothing is kept")).to_be_visible()


def test_search_finds_one_that_is_long_past_the_age_and_its_link_opens_it(visit):
    anna = person(age(DAY))
    chat = channel_of(anna)
    body = Body(text="the decision", kept_by=anna.id)
    load(chat, [Record(Kind.TEXT, now_ms() - 9 * DAY * 1000, anna.id, body)])
    fill(chat, ages=[5 * DAY] * 3 + [0] * 200)
    page = visit(anna, "/search")

    page.get_by_role("searchbox").fill("is:k")
    button(page, "is:kept").click()
    page.get_by_title("Show in the chat").click()

    expect(row(page, 1)).to_be_focused()
    expect(page.locator(MESSAGES).nth(1)).to_have_attribute("data-seq", "5")


def test_the_ceiling_takes_it_off_the_screen(visit):
    SitePolicy.objects.update(ceiling_count=4)
    anna = person(count(2))
    chat = fill(channel_of(anna), 4)
    anna.put(f"/chats/{chat}/messages/1/keep")
    prune()
    page = visit(anna, f"/chats/{chat}")
    expect(row(page, 1)).to_be_visible()

    fill(chat, 1)
    expect(row(page, 5)).to_be_visible()
    prune()

    expect(page.locator(MESSAGES)).to_have_count(2)


def test_in_a_disappearing_chat_the_author_is_asked(visit, axe):
    anna, boris = person(age(DAY)), person(age(DAY))
    chat = direct_of(anna, boris)
    boris.say(chat, "between us")
    hers = visit(anna, f"/chats/{chat}")
    his = visit(boris, f"/chats/{chat}", viewport={"width": 390, "height": 800})

    choose(hers, 1, "Keep")
    expect(row(hers, 1)).to_contain_text("You have asked its author")
    expect(row(his, 1)).to_contain_text("May this be kept")
    axe(his)
    button(row(his, 1), "Keep").click()

    expect(row(hers, 1).locator(".badge")).to_have_text("Kept")


def test_on_a_phone_its_marks_leave_room_for_the_authors_name(visit):
    anna = person(age(DAY))
    chat = channel_of(anna)
    seq = anna.say(chat, "decided", urgent=True)["seq"]
    for mark in ("keep", "pin"):
        anna.put(f"/chats/{chat}/messages/{seq}/{mark}")
    page = visit(anna, f"/chats/{chat}", viewport={"width": 360, "height": 800})
    expect(row(page, seq).locator(".badge")).to_have_count(3)
    name = row(page, seq).locator(".message-author")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
