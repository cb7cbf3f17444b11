"""Send now happens once, to what was on screen, and can be undone."""

import pytest
from playwright.sync_api import expect

from tests.delayed.schedule import HOUR, listed, schedule, texts_in
from tests.delayed.screens.controls import button, row
from tests.fixtures.waiting import wait_until
from tests.people import channel_of

UNDO_MS = 5000


@pytest.fixture
def page(window, chat):
    """Scheduled, with a clock that the test moves. Stopped, it learns of no new chat."""
    page = window("/scheduled")
    page.clock.install()
    return page


def stop_clock(page):
    """Well ahead, because the clock runs on until the call arrives, and cannot be set back."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def let_it_go(page):
    page.clock.run_for(UNDO_MS)
    page.clock.resume()


def test_a_double_click_sends_one_row(page, anna, chat):
    for hours, text in enumerate(["first", "second"], 1):
        schedule(anna, chat, text, ahead=hours * HOUR)
    expect(row(page, "second")).to_be_visible()
    stop_clock(page)
    button(row(page, "first"), "Send now").dblclick()
    page.keyboard.press("Enter")
    expect(button(page, "Undo")).to_have_count(1)
    assert texts_in(chat) == []
    let_it_go(page)
    expect(page.locator("#sent .scheduled")).to_have_count(1)
    expect(button(page, "Undo")).to_have_count(0)
    assert (texts_in(chat), len(listed(anna))) == (["first"], 1)


def test_a_double_click_sends_one_occurrence_of_a_selected_series(page, anna, chat):
    series = schedule(anna, chat, "stand-up", repeat="FREQ=DAILY")
    row(page, "stand-up").get_by_role("checkbox").check()
    stop_clock(page)
    button(page.locator("#upcoming .selection-bar"), "Send now").dblclick()
    let_it_go(page)
    expect(page.locator("#sent .scheduled")).to_have_count(1)
    expect(page.locator("#upcoming")).not_to_contain_text("Sending")
    assert (texts_in(chat), listed(anna)[0]["send_at"]) == (["stand-up"], series["upcoming"][1])


def test_undo_keeps_a_row_or_a_selection_as_it_was(page, anna, chat):
    kept = [schedule(anna, chat, text) for text in ("one", "two")]
    schedule(anna, chat, "goes")
    expect(row(page, "goes")).to_be_visible()
    stop_clock(page)
    button(row(page, "one"), "Send now").click()
    button(row(page, "one"), "Undo").click()
    page.get_by_label("Select all").last.check()
    button(page.locator("#upcoming .selection-bar"), "Send now").click()
    button(page.locator("#toasts"), "Undo").click()
    button(row(page, "goes"), "Send now").click()
    let_it_go(page)
    expect(page.locator("#sent .scheduled")).to_have_count(1)
    assert (texts_in(chat), listed(anna)) == (["goes"], kept)


def test_an_occurrence_that_goes_meanwhile_is_not_followed_by_the_next(page, anna, chat):
    series = schedule(anna, chat, "stand-up", repeat="FREQ=DAILY")
    expect(row(page, "stand-up")).to_be_visible()
    stop_clock(page)
    button(row(page, "stand-up"), "Send now").click()
    anna.post(f"/delayed/{series['id']}/send")
    let_it_go(page)
    expect(page.locator("#toasts")).to_contain_text("already been sent")
    assert texts_in(chat) == ["stand-up"]


def test_leaving_the_page_does_not_lose_the_press(page, anna, chat):
    schedule(anna, chat, "now")
    expect(row(page, "now")).to_be_visible()
    stop_clock(page)
    button(page.locator(".scheduled"), "Send now").click()
    page.goto("about:blank")
    wait_until(lambda: texts_in(chat) == ["now"])


def test_an_action_uses_its_selection_up_and_the_bar_stays_in_view(window, anna, chat):
    for number in range(30):
        schedule(anna, chat, f"message {number:02}", ahead=(number + 1) * HOUR)
    page = window("/scheduled", viewport={"width": 390, "height": 700})
    bar = page.locator("#upcoming .selection-bar")
    for number in ("00", "01", "02"):
        row(page, f"message {number}").get_by_role("checkbox").check()
    button(bar, "Reschedule").click()
    page.get_by_label("When").fill("in 3 days")
    page.keyboard.press("Enter")
    expect(page.locator("#upcoming .scheduled").last).to_contain_text("message 02")

    for number in (28, 29):
        row(page, f"message {number}").get_by_role("checkbox").check()
    expect(bar).to_contain_text("Selected: 2")
    expect(button(bar, "Send now")).to_be_in_viewport(ratio=1)
    page.clock.install()
    button(bar, "Send now").click()
    let_it_go(page)
    expect(page.locator("#sent .scheduled")).to_have_count(2)
    assert texts_in(chat) == ["message 28", "message 29"]


def test_the_filter_narrows_the_list_and_what_an_action_reaches(window, axe, anna, chat):
    launch = channel_of(anna, title="launch")
    for chat_id, text in ((chat, "Rent is due"), (chat, "Water"), (launch, "Rent the hall")):
        schedule(anna, chat_id, text)
    page = window("/scheduled")
    rows, words = page.locator("#upcoming .scheduled"), page.get_by_label("Filter by text")
    row(page, "Water").get_by_role("checkbox").check()
    words.fill("rent")
    expect(rows).to_contain_text(["Rent is due", "Rent the hall"])
    words.fill("rent #LAUNCH")
    expect(rows).to_have_count(1)
    words.fill("nowhere")
    expect(page.locator("#upcoming")).to_contain_text("Nothing matches")
    axe(page)

    words.fill("")
    page.get_by_label("Show one chat").select_option("launch")
    rows.get_by_role("checkbox").check()
    button(page.locator("#upcoming .selection-bar"), "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(rows).to_have_count(0)
    assert [entry["text"] for entry in listed(anna)] == ["Rent is due", "Water"]
