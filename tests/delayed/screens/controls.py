def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def choose(page, item):
    page.get_by_role("menuitem", name=item).click()


def row(page, text):
    return page.locator(".scheduled", has_text=text)


def pick_a_time(page, text):
    """Writes a message, and gives the dialog that schedules it."""
    page.fill("#composer-text", text)
    button(page, "Schedule for later").click()
    choose(page, "Pick a time")
    return page.get_by_role("dialog")
