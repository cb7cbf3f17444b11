import re

from playwright.sync_api import expect

from tests.browser.rooms.shell import dialog, expect_chat, unread
from tests.people import channel_of


def jump(page, typed):
    page.keyboard.press("Control+k")
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_the_switcher_reaches_chats_people_channels_and_search(visit, anna, boris, clara, harbour):
    channel_of(anna, title="старая Ёлка")
    channel_of(boris, title="tides")
    page = visit(anna, f"/chats/{harbour}")
    jump(page, "елка")
    expect_chat(page, "старая Ёлка")
    jump(page, "@clara")
    expect_chat(page, "Clara Ösel")
    jump(page, "#tid")
    expect(page.get_by_role("button", name="Join the channel")).to_be_visible()
    page.wait_for_load_state()
    jump(page, "lost & found")
    expect(page.get_by_role("searchbox")).to_have_value("lost & found")
    assert anna.texts(harbour) == []


def test_what_is_unread_comes_first(visit, anna, boris, harbour):
    quiet, busy = channel_of(anna, title="quiet"), channel_of(anna, boris, title="traffic")
    boris.say(busy, "news")
    anna.say(quiet, "more recent, but read")
    page = visit(anna, f"/chats/{harbour}")
    page.keyboard.press("Control+k")
    titles = [re.compile(f"^{title}") for title in ("traffic", "quiet", "harbour")]
    expect(page.get_by_role("option")).to_have_text(titles)
    page.keyboard.press("ArrowUp")
    expect(page.get_by_role("option", selected=True)).to_have_text("harbour")
    page.keyboard.press("Escape")
    expect(page.locator("#composer-text")).to_be_focused()

    expect(unread(page, busy)).to_have_text("1")
    page.keyboard.press("Alt+Shift+ArrowDown")
    expect_chat(page, "traffic")


def test_each_shortcut_opens_its_dialog_in_any_layout(visit, anna, harbour):
    page = visit(anna, f"/chats/{harbour}")
    opened_by = {
        "Control+/": "Keyboard shortcuts",
        "Control+.": "Chat details",
        "Control+Shift+L": "Browse channels",
    }
    for keys, name in opened_by.items():
        page.keyboard.press(keys)
        expect(dialog(page, name)).to_be_visible()
        page.keyboard.press("Escape")
    page.dispatch_event("body", "keydown", {"key": "л", "code": "KeyK", "ctrlKey": True})
    expect(dialog(page, "Jump to")).to_be_visible()
    page.keyboard.press("Escape")

    page.keyboard.press("Control+Shift+F")
    expect(page.get_by_label("Where to search")).to_have_value(str(harbour))
