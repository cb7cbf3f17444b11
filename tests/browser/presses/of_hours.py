from datetime import UTC, datetime, timedelta

from tests.browser.presses.table import button, control, filled, item
from tests.hours import days_off, off_work
from tests.people import direct_of

PAGE, DIALOG = "templates/accounts/hours.html", "static/js/hours/status-dialog.js"


def next_month():
    return days_off(datetime.now(UTC) + timedelta(days=30))


def account_menu(scene):
    page = scene.at("/settings/hours")
    page.locator(".sidebar-me").click()
    return page


def writing_to_somebody_away(scene):
    off_work(scene.boris)
    page = scene.at(f"/chats/{direct_of(scene.anna, scene.boris)}")
    page.locator("#composer-text").fill("hello")
    return page


@control(PAGE)
def save_working_hours(scene):
    return button(filled(scene.at("/settings/hours"), start="08:00"), "Save")


@control(PAGE)
def add_days_off(scene):
    return button(filled(scene.at("/settings/hours"), **next_month()), "Add days off")


@control(PAGE)
def remove_days_off(scene):
    scene.anna.patch("/me/settings", {"days_off": [next_month()]})
    return button(scene.at("/settings/hours"), "Remove")


@control(DIALOG)
def set_a_status(scene):
    page = account_menu(scene)
    item(page, "Set a status…").click()
    page.get_by_role("button", name="Lunch").click()
    return button(page.get_by_role("dialog"), "Save")


@control(DIALOG)
def clear_the_status(scene):
    scene.anna.put("/me/status", {"text": "Lunch"})
    return item(account_menu(scene), "Clear the status")


@control("static/js/delayed/scheduling.js", again=True)
def send_when_they_are_back(scene):
    return button(writing_to_somebody_away(scene), "Send then")


@control("static/js/stores/outbox.js", again=True)
def send_as_urgent(scene):
    return button(writing_to_somebody_away(scene), "Send as urgent")
