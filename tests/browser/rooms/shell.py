"""Finding one's way around the app's shell."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}


def wait_until_live(page):
    page.locator("html[data-live=online]").wait_for()
    return page


def row(page, chat_id):
    return page.locator(f"#sidebar a[href='/chats/{chat_id}']")


def unread(page, chat_id):
    return row(page, chat_id).locator("[data-count=unread]")


def mentions(page, chat_id):
    return row(page, chat_id).locator("[data-count=mentions]")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def dialog(page, name):
    return page.get_by_role("dialog", name=name)


def details(page, tab=None):
    press(page, "Chat details")
    box = dialog(page, "Chat details")
    if tab:
        press(box, tab)
    return box


def account_menu(page, item):
    page.get_by_role("button", name="Account menu").click()
    page.get_by_role("menuitem", name=item).click()


def expect_chat(page, title):
    expect(page.locator("#chat-header h1")).to_have_text(title)
    wait_until_live(page)
