from attention.models import Subscription
from tests.browser.presses.table import button, control, filled

PAGE = "static/js/notifications/page.js"


@control("templates/attention/settings.html")
def save_keywords(scene):
    return button(filled(scene.at("/settings/notifications"), keywords="ferry"), "Save")


@control(PAGE)
def send_a_test_notification(scene):
    page = scene.at("/settings/notifications")
    page.locator("#obstacles .alert").first.wait_for()
    return button(page, "Send a test")


@control(PAGE)
def remove_a_device(scene):
    user = scene.anna.user
    Subscription.objects.create(user=user, token=user.tokens.get(), endpoint="https://push.test/1")
    return button(scene.at("/settings/notifications"), "Remove")
