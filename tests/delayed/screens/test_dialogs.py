"""What a dialog shows is what is saved, once, and no text is lost."""

import pytest
from playwright.sync_api import expect

from chat.storage.clock import iso, now_ms
from tests.delayed.schedule import HOUR, listed, schedule
from tests.delayed.screens.controls import button, pick_a_time, row


def test_enter_straight_after_typing_a_time_is_accepted(window, anna, chat):
    page = window(f"/chats/{chat}")
    dialog = pick_a_time(page, "Soon")
    dialog.get_by_label("When").press_sequentially("in 3 hours\n")
    expect(dialog).to_be_hidden()
    (entry,) = listed(anna)
    assert iso(now_ms() + 2 * HOUR) < entry["send_at"] < iso(now_ms() + 4 * HOUR)


def test_a_typed_series_is_described_in_words(window, axe, anna, chat):
    page = window(f"/chats/{chat}")
    dialog = pick_a_time(page, "Report")
    when, repeat = dialog.get_by_label("When"), dialog.get_by_label("Repeat")
    when.fill("every weekday at 9")
    expect(repeat.locator(":checked")).to_have_text("Every weekday")
    when.fill("tomorrow at 9")
    expect(repeat.locator(":checked")).to_have_text("Does not repeat")

    words = "Every month on the last Friday"
    when.fill("last friday of the month at 17")
    expect(dialog.get_by_role("status")).to_contain_text(words)
    expect(repeat.locator(":checked")).to_have_text(words)
    axe(page)
    when.press("Enter")
    page.click("#scheduled-here summary")
    expect(row(page, "Report")).to_contain_text(words)
    assert listed(anna)[0]["repeat"] == "FREQ=MONTHLY;BYDAY=-1FR"
    button(row(page, "Report"), "Edit").click()
    expect(repeat.locator(":checked")).to_have_text(words)
    expect(dialog.get_by_label("As in a calendar file")).to_be_hidden()
    expect(page.locator("body")).not_to_contain_text("FREQ=")


@pytest.mark.parametrize("second_time", ["in 3 hours", "in 9 hours"])
def test_pressing_again_after_a_lost_reply_makes_one_entry(window, anna, chat, second_time):
    page = window(f"/chats/{chat}")

    def lose_reply(route):
        route.fetch()
        route.abort()

    dialog = pick_a_time(page, "Once")
    page.route(
        "**/api/v1/delayed",
        lambda route: lose_reply(route) if route.request.method == "POST" else route.fallback(),
    )
    dialog.get_by_label("When").fill("in 3 hours")
    button(dialog, "Schedule").click()
    expect(dialog.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all(behavior="wait")
    dialog.get_by_label("When").fill(second_time)
    button(dialog, "Schedule").click()
    expect(page.locator("#composer-text")).to_have_value("")
    (entry,) = listed(anna)
    assert (entry["send_at"] > iso(now_ms() + 8 * HOUR)) == (second_time == "in 9 hours")


def test_an_edit_previews_what_is_left_of_a_count_and_the_end_of_a_pause(window, anna, chat):
    path = f"/delayed/{schedule(anna, chat, 'pills', repeat='FREQ=DAILY;COUNT=4')['id']}"
    anna.post(f"{path}/skip")
    anna.post(f"{path}/pause")
    page = window("/scheduled")
    button(row(page, "pills"), "Edit").click()
    dialog = page.get_by_role("dialog")
    preview = dialog.get_by_role("status")
    dialog.get_by_label("When").fill("in 5 days at 10:15")
    expect(preview.get_by_role("listitem")).to_contain_text(["10:15"] * 3)
    expect(preview.get_by_role("listitem")).to_have_count(3)
    expect(preview).to_contain_text("stays paused")
    button(dialog, "Save").click()
    expect(row(page, "pills")).to_contain_text("10:15")
    assert (len(anna.get(path)["upcoming"]), anna.get(path)["status"]) == (3, "paused")

    button(row(page, "pills"), "Edit").click()
    dialog.get_by_label("Repeat").select_option("Does not repeat")
    expect(preview).to_contain_text("no longer be paused")
    button(dialog, "Save").click()
    expect(dialog).to_be_hidden()
    assert (anna.get(path)["repeat"], anna.get(path)["status"]) == (None, "pending")


def test_moving_a_selection_shows_where_its_series_lands(window, axe, anna, chat):
    schedule(anna, chat, "single")
    schedule(anna, chat, "series", repeat="FREQ=WEEKLY;BYDAY=FR")
    page = window("/scheduled")
    page.locator("#upcoming").get_by_label("Select all").check()
    button(page, "Reschedule").click()
    page.get_by_label("When").fill("monday 10:15")
    exception = page.get_by_role("dialog").get_by_role("listitem")
    expect(exception).to_contain_text("10:15")
    axe(page)
    shown = exception.locator(".muted").inner_text().split(" · ")[0]
    button(page, "Save").click()
    expect(row(page, "series").locator("strong")).to_have_text(shown)
    assert shown.startswith("Fri")
    expect(row(page, "single").locator("strong")).not_to_have_text(shown)


def test_two_tabs_editing_lose_neither_text(window, axe, anna, chat):
    schedule(anna, chat, "draft")
    tabs = [window("/scheduled") for _ in range(2)]
    for tab, text in zip(tabs, ["first tab", "second tab"], strict=True):
        button(row(tab, "draft"), "Edit").click()
        tab.get_by_role("dialog").get_by_label("Message").fill(text)
    first, second = (tab.get_by_role("dialog") for tab in tabs)
    button(first, "Save").click()
    expect(first).to_be_hidden()

    button(second, "Save").click()
    expect(second.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(second.get_by_label("Saved elsewhere")).to_have_value("first tab")
    expect(second.get_by_role("textbox").first).to_have_value("second tab")
    assert listed(anna)[0]["text"] == "first tab"
    axe(tabs[1])
    button(second, "Keep both").click()
    button(second, "Save").click()
    expect(second).to_be_hidden()
    assert listed(anna)[0]["text"] == "first tab\nsecond tab"


def test_an_emoji_is_completed_in_the_edit_dialog(window, anna, chat):
    schedule(anna, chat, "Done")
    page = window("/scheduled")
    button(row(page, "Done"), "Edit").click()
    text = page.get_by_role("dialog").get_by_role("textbox", name="Message")
    for key in "Escape", "Enter":
        text.fill(f"{key} :tad")
        expect(page.get_by_role("option", name=":tada:")).to_be_in_viewport(ratio=1)
        text.press(key)
    expect(text).to_have_value("Enter 🎉 ")
