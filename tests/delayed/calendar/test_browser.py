import pytest
from playwright.sync_api import expect

from tests.browser.presses.table import button
from tests.delayed.calendar.days import at, day, places, plan


@pytest.fixture
def calendar(open_page, anna):
    def calendar(**options):
        page = open_page(anna.user, f"/scheduled/week?day={day(0)}", locale="en-GB", **options)
        page.wait_for_selector("html[data-live=online]")
        return page

    return calendar


def cell(page, number, hour):
    return page.locator(f"[data-date='{day(number)}'] [data-hour='{hour}']")


def chip(page, number, hour):
    return cell(page, number, hour).get_by_role("button")


def test_a_message_is_dragged_and_that_is_undone(anna, chat, calendar, axe):
    plan(anna, chat, at(0, "09:10"), "the <b>agenda")
    page = calendar()
    expect(chip(page, 0, 9)).to_contain_text("09:10plansthe <b>agenda")
    axe(page)

    chip(page, 0, 9).drag_to(cell(page, 2, 14))

    expect(page.locator("#toasts")).to_contain_text("14:10")
    assert places(anna) == [at(2, "14:10")]
    button(page, "Undo").click()
    expect(chip(page, 0, 9)).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_move_that_cannot_be_saved_is_put_back(anna, chat, calendar):
    plan(anna, chat, at(0, "09:10"), "the agenda")
    page = calendar()
    expect(chip(page, 0, 9)).to_be_visible()
    page.route("**/api/v1/delayed/**", lambda route: route.abort())

    chip(page, 0, 9).drag_to(cell(page, 2, 14))

    expect(page.locator("#toasts")).to_contain_text("cannot be reached")
    expect(chip(page, 2, 14)).to_have_count(0)
    expect(chip(page, 0, 9)).to_be_visible()


def test_arrows_try_a_place_and_only_enter_saves_it(anna, chat, calendar):
    plan(anna, chat, at(0))
    page = calendar()

    chip(page, 0, 9).press("ArrowRight")
    expect(chip(page, 1, 9)).to_be_focused()
    page.keyboard.press("Escape")
    expect(chip(page, 0, 9)).to_be_focused()
    for key in ("ArrowLeft", "ArrowRight", "Shift+ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".calendar-status")).to_contain_text("10:15")
    assert places(anna) == [at(0)]
    page.keyboard.press("Enter")

    expect(page.locator("#toasts")).to_contain_text("10:15")
    expect(chip(page, 1, 10)).to_be_focused()
    assert places(anna) == [at(1, "10:15")]


def test_a_series_asks_what_is_to_move(anna, chat, calendar, axe):
    plan(anna, chat, at(0), repeat="FREQ=DAILY;COUNT=3")
    page = calendar()

    chip(page, 1, 9).drag_to(cell(page, 1, 11))
    button(page, "Cancel").click()
    chip(page, 1, 9).drag_to(cell(page, 1, 12))
    page.get_by_label("This one and the following").check()
    axe(page)
    button(page, "Save").click()

    expect(chip(page, 2, 12)).to_be_visible()
    assert places(anna) == [at(0), at(1, "12:00"), at(2, "12:00")]


def test_on_a_phone_a_finger_drags_to_a_day_and_a_tap_chooses_any_time(anna, chat, calendar, axe):
    plan(anna, chat, at(0), "a long text " * 20)
    page = calendar(viewport={"width": 390, "height": 800}, has_touch=True, color_scheme="dark")
    expect(chip(page, 0, 9)).to_be_visible()
    axe(page)
    assert page.locator(".calendar-view").evaluate("view => view.scrollWidth") <= 390

    grip, target = page.locator(".calendar-grip"), page.locator(f"[data-date='{day(2)}']")
    finger = page.context.new_cdp_session(page)
    for kind, over in [("touchStart", grip), ("touchMove", target), ("touchEnd", None)]:
        boxes = [over.bounding_box()] if over else []
        points = [{"x": box["x"] + 20, "y": box["y"] + 20} for box in boxes]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(chip(page, 2, 9)).to_be_focused()
    assert places(anna) == [at(2)]

    chip(page, 2, 9).click()
    page.get_by_label("Date").fill(str(day(8)))
    button(page, "Save").click()
    expect(page.locator(".calendar-item")).to_have_count(0)
    page.get_by_role("link", name="Next week").click()
    expect(chip(page, 8, 9)).to_be_visible()
