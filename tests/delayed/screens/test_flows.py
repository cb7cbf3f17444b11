"""A person's flows in Chrome."""

import re

from playwright.sync_api import expect

from chat.rooms.actions import saved_chat
from tests.delayed.schedule import (
    HOUR,
    deliver,
    listed,
    make_due,
    plant,
    schedule,
    texts_in,
    upload,
)
from tests.delayed.screens.controls import button, choose, pick_a_time, row
from tests.people import direct_of


def test_a_preset_schedules_the_draft_and_delivery_shows_live(window, axe, anna, boris):
    boris.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    chat = direct_of(anna, boris)
    page, boriss = window(f"/chats/{chat}"), window(f"/chats/{chat}", boris)
    button(page, "Schedule for later").click()
    expect(page.locator("#composer-problem")).to_contain_text("Write a message first")

    page.fill("#composer-text", "Good morning")
    button(page, "Schedule for later").click()
    expect(page.get_by_role("menu")).to_contain_text(re.compile(r"It is .* for boris"))
    axe(page)
    choose(page, "Their 9:00")
    expect(page.locator("#scheduled-here")).to_contain_text("1 scheduled message")
    expect(page.locator("#composer-text")).to_have_value("")
    (entry,) = listed(anna)
    assert entry["send_at"].endswith("T00:00:00.000+00:00")
    expect(boriss.locator("body")).not_to_contain_text("Good morning")

    make_due(anna, entry["id"])
    anna.patch(f"/delayed/{entry['id']}", {})  # Tells the tab of the time that was forced on it.
    expect(page.locator("#scheduled-here")).to_contain_text("Today")
    deliver()
    expect(boriss.locator("#timeline")).to_contain_text("Good morning")
    expect(page.locator("#scheduled-here")).to_be_hidden()


def test_typed_and_picked_times_are_shown_before_saving(window, axe, anna, chat):
    page = window(f"/chats/{chat}")
    dialog = pick_a_time(page, "Rent")
    preview, when = dialog.get_by_role("status"), dialog.get_by_label("When")

    when.fill("завтра в 7 вечера")
    expect(dialog.get_by_label("Time")).to_have_value("19:00")
    when.fill("03/04 10:00")
    expect(preview).to_contain_text("either number could be the month")
    when.fill("01.01.2020 10:00")
    button(dialog, "Schedule").click()
    expect(dialog.get_by_role("alert")).to_contain_text("in the past")
    expect(page.locator("#composer-text")).to_have_value("Rent")

    year = int(schedule(anna, chat, "to know the year")["send_at"][:4]) + 2
    dialog.get_by_label("Date").fill(f"{year}-01-31")
    dialog.get_by_label("Repeat").select_option("Monthly")
    months = ["January", "March", "May", "July", "August"]
    expect(preview.get_by_role("listitem")).to_contain_text([f"{month} 31" for month in months])
    axe(page)
    button(dialog, "Schedule").click()
    expect(dialog).to_be_hidden()
    entry = listed(anna)[-1]
    assert (entry["text"], entry["repeat"]) == ("Rent", "FREQ=MONTHLY")
    assert entry["send_at"] == f"{year}-01-31T18:00:00.000+00:00"


def test_an_edit_leaves_the_draft_and_the_instant_alone(window, anna, chat):
    entry = schedule(anna, chat, "first wording", files=[upload(anna, chat)["id"]])
    page = window(f"/chats/{chat}")
    page.fill("#composer-text", "a draft")
    page.click("#scheduled-here summary")
    button(row(page, "first wording"), "Edit").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Message").fill("second wording")
    assert listed(anna)[0]["status"] == "pending"
    button(dialog, "Save").click()
    expect(row(page, "second wording")).to_contain_text("notes.txt")
    expect(page.locator("#composer-text")).to_have_value("a draft")
    assert listed(anna)[0]["send_at"] == entry["send_at"]

    button(row(page, "second wording"), "Edit").click()
    dialog.get_by_label("Message").fill("too late")
    anna.post(f"/delayed/{entry['id']}/send")
    button(dialog, "Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("already been sent")
    expect(dialog.get_by_label("Message")).to_have_value("too late")


def test_several_are_moved_sent_in_due_order_and_deleted(window, axe, anna, chat):
    page = window("/scheduled")
    expect(page.locator("#upcoming")).to_contain_text("Nothing is scheduled")
    for hours in (2, 3, 1, 4, 5):
        schedule(anna, chat, f"after {hours}", ahead=hours * HOUR)
    bar = page.locator("#upcoming .selection-bar")
    for hours in (3, 1, 2):
        row(page, f"after {hours}").get_by_role("checkbox").check()
    button(bar, "Send now").click()
    expect(page.locator("#sent .scheduled")).to_contain_text(["after 3", "after 2", "after 1"])
    assert texts_in(chat) == ["after 1", "after 2", "after 3"]

    bar.get_by_label("Select all").check()
    axe(page)
    button(bar, "Reschedule").click()
    page.get_by_label("When").fill("tomorrow 23:45")
    button(page, "Save").click()
    expect(page.locator("#upcoming .scheduled")).to_contain_text(["Tomorrow at 11:45"] * 2)
    bar.get_by_label("Select all").check()
    button(bar, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator("#upcoming")).to_contain_text("Nothing is scheduled")

    row(page, "after 2").get_by_role("link").first.click()
    expect(page).to_have_url(re.compile(rf"/chats/{chat}\?at=\d+"))


def test_a_series_is_paused_and_skipped_and_a_failure_is_retried(window, axe, anna, chat):
    series = schedule(anna, chat, "<b>stand-up</b>", repeat="FREQ=DAILY")
    page = window("/scheduled", color_scheme="dark", viewport={"width": 390, "height": 800})
    for item, shown in (("Skip", "Then:"), ("Pause", "Paused"), ("Resume", "Then:")):
        old_row = row(page, "<b>stand-up</b>").element_handle()
        button(row(page, "stand-up"), "More options").click()
        choose(page, item)
        old_row.wait_for_element_state("hidden")
        expect(row(page, "stand-up")).to_contain_text(shown)
    assert listed(anna)[0]["send_at"] == series["upcoming"][1]

    plant(anna, chat, "goodbye")
    anna.delete(f"/chats/{chat}/members/anna")
    deliver()
    expect(page.locator("#failed")).to_contain_text("no longer in this chat")
    expect(page.locator("#scheduled-count")).to_have_text("1 not sent")
    axe(page)
    anna.post(f"/chats/{chat}/members", {"username": "anna"})
    expect(row(page, "goodbye").get_by_role("link")).to_be_visible()
    button(row(page, "goodbye"), "More options").click()
    choose(page, "Retry")
    expect(page.locator("#sent")).to_contain_text("goodbye")
    expect(page.locator("#failed")).to_be_hidden()


def test_a_reminder_leads_back_to_its_message(window, anna, boris, chat):
    seq = boris.say(chat, "Please review this")["seq"]
    page = window(f"/chats/{chat}")
    page.locator(f"#timeline .message[data-seq='{seq}']").hover()
    button(page, "More actions").click()
    choose(page, "Remind me")
    choose(page, "In an hour")
    expect(page.locator("#toasts")).to_contain_text("You will be reminded")
    make_due(anna, listed(anna)[0]["id"])
    deliver()
    page.goto(f"/chats/{saved_chat(anna.id).pk}")
    page.locator("#timeline").get_by_role("link", name="this message from boris").click()
    expect(page.locator("#timeline")).to_contain_text("Please review this")
