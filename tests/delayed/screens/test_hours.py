import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from chat.identity import presence
from chat.storage.clock import iso, to_ms
from tests.delayed.schedule import deliver, listed, make_due
from tests.delayed.screens.controls import button, choose, pick_a_time, row
from tests.hours import off_work
from tests.people import direct_of

PHONE = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}


@pytest.fixture
def direct(anna, boris):
    return direct_of(anna, boris)


@pytest.mark.parametrize("look", [{}, PHONE], ids=["wide", "phone"])
def test_the_writer_is_told_and_one_key_sends_it_then(window, axe, anna, boris, direct, look):
    page = window(f"/chats/{direct}", **look)
    hint = page.locator(".away-hint")
    expect(hint).to_be_hidden()
    start = off_work(boris)
    expect(hint).to_contain_text(re.compile(r"It is \d+:\d\d.+ there\. Back .*at .+ their time\."))
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.fill("#composer-text", "no hurry")
    page.press("#composer-text", "Alt+Enter")
    expect(page.locator("#scheduled-here")).to_contain_text("no hurry")
    expect(page.locator("#composer-text")).to_have_value("")
    (entry,) = listed(anna)
    assert (entry["send_at"], anna.texts(direct)) == (iso(to_ms(start)), [])


def test_urgent_is_marked_and_a_refused_one_holds_nothing_back(window, anna, boris, direct):
    off_work(boris)
    page = window(f"/chats/{direct}")
    anna.say(direct, "hello")
    page.fill("#composer-text", "fire")
    button(page, "Send as urgent").click()
    expect(page.locator(".message", has_text="fire").locator(".badge")).to_be_in_viewport()

    refusal = {"error": {"code": "too_many_urgent", "message": "Too many urgent ones."}}
    page.route("**/messages", lambda route: route.fulfill(status=429, json=refusal), times=1)
    page.fill("#composer-text", "smoke")
    button(page, "Schedule for later").click()
    choose(page, "Send now as urgent")
    expect(page.locator("#composer-problem")).to_have_text("Too many urgent ones.")
    page.press("#composer-text", "Enter")
    expect(page.locator(".message[data-seq]", has_text="smoke")).to_be_visible()
    assert [one["urgent"] for one in boris.read(direct)["messages"]] == [False, True, False]
    expect(page.locator(".message.continued", has_text="smoke")).to_have_count(0)

    boris.patch("/me/settings", {"allow_urgent": False})
    expect(page.locator(".away-hint")).to_contain_text("Urgent messages do not ring either.")
    expect(button(page, "Send as urgent")).to_be_hidden()


def test_a_written_time_shows_in_the_readers_zone_too(window, anna, boris, direct):
    boris.patch("/me/settings", {"time_zone": "Asia/Kolkata"})
    page = window(f"/chats/{direct}")
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    boris.say(direct, "call at 15:00 or 22:00, not `11:00`")
    anna.say(direct, "16:00 is better")
    page.reload()
    expect(page.locator(".message .markdown")).to_have_text(
        ["call at 15:00 or 22:00, not 11:00", "16:00 is better"]
    )
    shown = "15:00 is 6:30 PM for you · 22:00 is 1:30 AM for you, a day later"
    expect(page.locator(".your-time")).to_have_text([shown])


def test_a_status_is_set_seen_and_cleared(window, axe, anna, boris, direct):
    page, other = window("/"), window(f"/chats/{direct}", boris)
    page.locator(".sidebar-me").click()
    choose(page, "Set a status")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Lunch").click()
    dialog.get_by_label("Ends").select_option(label="At another time…")
    dialog.get_by_label("Until").fill("25:00")
    button(dialog, "Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("25:00")
    axe(page)
    dialog.get_by_label("Until").fill("in 20 min")
    button(dialog, "Save").click()
    for line in page.locator(".sidebar-me"), other.locator(".chat-subtitle"):
        expect(line).to_contain_text("Lunch, until")
    expect(other.locator(".away-hint")).to_contain_text("Notifications are paused. Back ")
    other.locator("h1 button").click()
    expect(other.locator(".profile-card")).to_contain_text("Lunch, until")

    page.locator(".sidebar-me").click()
    choose(page, "Clear the status")
    expect(page.locator(".sidebar-me")).to_contain_text("@anna")
    expect(other.locator(".away-hint")).to_be_hidden()


@pytest.mark.parametrize("look", [{}, PHONE], ids=["wide", "phone"])
def test_a_night_shift_and_days_off_are_set(window, axe, anna, look):
    page, day = window("/settings/hours", **look), datetime.now(UTC) + timedelta(days=9)
    page.get_by_label("Friday").uncheck()
    page.get_by_label("Work starts").fill("22:00")
    page.get_by_label("Work ends").fill("06:00")
    page.get_by_label("Let urgent messages ring").uncheck()
    button(page, "Save").click()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    page.get_by_label("First day").fill(f"{day:%Y-%m-%d}")
    page.get_by_label("Last day").fill("2020-01-01")
    button(page, "Add days off").click()
    expect(page.get_by_text("before they begin")).to_be_in_viewport()
    page.get_by_label("Last day").fill("")
    button(page, "Add days off").click()
    expect(button(page, "Remove")).to_be_visible()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    stored = anna.get("/me/settings")
    assert stored["hours"] == {"days": [1, 2, 3, 4], "start": "22:00", "end": "06:00"}
    assert (stored["days_off"][0]["last"], stored["allow_urgent"]) == (f"{day:%Y-%m-%d}", False)

    button(page, "Remove").click()
    expect(page.get_by_text("The days off are removed.")).to_be_visible()
    assert anna.get("/me/settings")["days_off"] == []


def test_when_next_online_with_a_latest_time_that_can_be_moved(window, axe, anna, boris, direct):
    page = window(f"/chats/{direct}")
    page.fill("#composer-text", "welcome")
    button(page, "Schedule for later").click()
    choose(page, "When they are next online")
    axe(page)
    button(page.get_by_role("dialog"), "Schedule").click()
    page.locator("#scheduled-here summary").click()
    expect(row(page, "welcome")).to_contain_text("When they are online, at the latest: Tomorrow")
    button(row(page, "welcome"), "Edit").click()
    page.get_by_role("dialog").get_by_label("When").fill("in 5 days at 10")
    button(page.get_by_role("dialog"), "Save").click()
    expect(row(page, "welcome")).to_contain_text(re.compile("at the latest: .* at 10:00"))

    presence.mark_online([boris.id])
    deliver()
    expect(page.locator(".message", has_text="welcome")).to_be_visible()
    expect(page.locator("#scheduled-here")).to_be_hidden()


def test_unless_they_write_first_and_the_author_sees_why(window, axe, anna, boris, direct):
    page = window(f"/chats/{direct}")
    dialog = pick_a_time(page, "any news?")
    dialog.get_by_label("writes first").check()
    button(dialog, "Schedule").click()
    page.locator("#scheduled-here summary").click()
    boris.say(direct, "news")
    expect(row(page, "any news?")).to_contain_text("Somebody has answered")
    make_due(anna, listed(anna)[0]["id"])
    deliver()
    expect(row(page, "any news?")).to_contain_text("Somebody answered first")
    expect(button(row(page, "any news?"), "Send anyway")).to_be_visible()
    expect(page.locator("#scheduled-count")).to_be_hidden()
    axe(page)


def test_remind_me_if_nobody_answers(window, anna, direct):
    anna.say(direct, "Can you look?")
    page = window(f"/chats/{direct}")
    page.locator(".message", has_text="Can you look?").hover()
    page.get_by_role("button", name="More actions").click()
    choose(page, "Remind me")
    choose(page, "If nobody answers")
    button(page.get_by_role("dialog"), "Schedule").click()
    expect(page.get_by_text("If nobody answers, you will be reminded")).to_be_visible()
    assert listed(anna)[0]["unless_reply"]
