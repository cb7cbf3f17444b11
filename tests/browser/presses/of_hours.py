from datetime import UTC, datetime, timedelta

from tests.browser.presses.table import button, control, item
from tests.hours import days_off, off_work
from tests.people import direct_of

PAGE, DIALOG = "templates/accounts/hours.html", "static/js/hours/status-dialog.js"


def next_month():
    return days_off(datetime.now(UTC) + timedelta(days=30))


def account_menu(scene):
    page = scene.at("/settings")
    page.locator(".sidebar-me").click()
    return page


def writing_to_somebody_away(scene):
    off_work(scene.boris)
    page = scene.at(f"/chats/{direct_of(scene.anna, scene.boris)}")
    page.locator("#composer-text").fill("hello")
    return page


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
