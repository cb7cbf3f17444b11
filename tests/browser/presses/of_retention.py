from tests.browser.presses.table import button, confirmation, control, item
from tests.retention.chats import choose, fill, prune_hourly
from tests.retention.strategies import count


def rule_of_the_chat(scene):
    page = scene.in_chat()
    page.locator("#retention-rule").click()
    return page.get_by_role("dialog")


def keep_5000(page):
    page.get_by_role("radio", name="By count").check()
    page.get_by_label("Number of messages").fill("5000")
    return button(page, "Save")


@control("static/js/retention/settings.js")
def save_the_history_setting(scene):
    return keep_5000(scene.at("/settings/history"))


@control("static/js/retention/change.js")
def override_it_in_a_chat(scene):
    box = rule_of_the_chat(scene)
    button(box, "Change: Your setting for this chat").click()
    return keep_5000(box.page)


@control("static/js/retention/dialog.js")
def put_on_hold(scene):
    return button(rule_of_the_chat(scene), "Put on hold")


@control("static/js/retention/steps.js")
def lift_a_hold(scene):
    scene.anna.put(f"/chats/{scene.chat}/retention/hold")
    box = rule_of_the_chat(scene)
    button(box, "Lift the hold").click()
    return button(box.page.get_by_role("dialog", name="Lift the hold?"), "Lift the hold")


@control("static/js/retention/steps.js")
def apply_a_stricter_rule_now(scene):
    prune_hourly()
    fill(scene.chat, 9)
    choose(scene.anna, count(5))
    choose(scene.boris, count(5))
    return confirmation(rule_of_the_chat(scene), "Apply now")


@control("templates/retention/admin_preview.html")
def confirm_a_preview_in_django_admin(scene):
    choose(scene.anna, count(5))
    choose(scene.boris, count(5))
    fill(scene.chat, 9)
    page = scene.anonymous("/admin/retention/sitepolicy/", scene.anna.user)
    page.get_by_label("Prune every hour").check()
    button(page, "Save").click()
    return button(page, "Save, and tell the chats")


@control("static/js/messages/keeping.js")
def keep_a_message(scene):
    return item(scene.menu_of(scene.says(scene.boris)), "Keep")


@control("static/js/messages/keeping.js")
def stop_keeping_it(scene):
    seq = scene.says(scene.anna)
    scene.anna.put(f"/chats/{scene.chat}/messages/{seq}/keep")
    return item(scene.menu_of(seq), "Stop keeping")
