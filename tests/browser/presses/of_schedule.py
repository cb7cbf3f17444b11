from datetime import datetime, timedelta

from chat.models import UserSettings
from tests.browser.presses.table import button, confirmation, control, item
from tests.delayed.screens.controls import row
from tests.hours import off_work
from tests.people import direct_of


def two_scheduled(scene, **fields):
    for text, hours in [("first", 2), ("second", 3)]:
        message = {"chat_id": scene.chat, "text": text, "send_at": f"in {hours} hours"}
        scene.anna.post("/delayed", message | fields)
    return row(scene.at("/scheduled"), "first")


def selection_bar(scene):
    first = two_scheduled(scene)
    first.get_by_role("checkbox").check()
    return first.page.locator("#upcoming .selection-bar")


@control("static/js/delayed/scheduling.js")
def schedule(scene):
    page = scene.in_chat()
    page.locator("#composer-text").fill("hello")
    button(page, "Schedule for later").click()
    return page.get_by_role("menuitem", name="In an hour")


@control("static/js/delayed/scheduling.js")
def remind(scene):
    page = scene.menu_of(scene.says(scene.boris))
    page.get_by_role("menuitem", name="Remind me").click()
    return page.get_by_role("menuitem", name="In an hour")


@control("static/js/delayed/edit.js")
def edit_a_scheduled_message(scene):
    save = confirmation(two_scheduled(scene), "Edit", "Save")
    save.page.get_by_role("dialog").get_by_label("Message").fill("corrected")
    return save


@control("static/js/delayed/send-now.js")
def send_now(scene):
    return button(two_scheduled(scene), "Send now")


@control("static/js/delayed/actions.js")
def skip_an_occurrence(scene):
    first = two_scheduled(scene, repeat="FREQ=DAILY")
    button(first, "More options").click()
    return item(first.page, "Skip the next one")


@control("static/js/delayed/actions.js")
def reschedule(scene):
    save = confirmation(selection_bar(scene), "Reschedule", "Save")
    save.page.get_by_label("When").fill("in 3 days")
    return save


@control("static/js/delayed/actions.js")
def delete_scheduled_messages(scene):
    return confirmation(selection_bar(scene), "Delete")


def moved_in_the_calendar(scene, chat_id, send_at):
    entry = scene.anna.post("/delayed", {"chat_id": chat_id, "text": "later", "send_at": send_at})
    page = scene.at("/scheduled")
    due = datetime.fromisoformat(entry["send_at"]).astimezone(UserSettings.of(scene.anna.id).zone)
    page.goto(f"/scheduled/week?day={due.date()}")
    page.locator(".calendar-item").click()
    page.get_by_label("Date").fill(str(due.date() + timedelta(days=2)))
    return button(page, "Save")


@control("static/js/delayed/calendar/moves.js")
def move_in_the_calendar(scene):
    return moved_in_the_calendar(scene, scene.chat, "in 9 days")


@control("static/js/delayed/calendar/moves.js")
def undo_a_move_and_wait_for_working_hours_again(scene):
    off_work(scene.boris)
    save = moved_in_the_calendar(scene, direct_of(scene.anna, scene.boris), "working_hours")
    save.click()
    return button(save.page, "Undo")
