import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from chat.accounts.erasure import erase
from chat.rooms.membership import enrol
from tests.browser.rooms.shell import details, dialog, expect_chat, press
from tests.people import Caller, direct_of

NARROW = {"viewport": {"width": 390, "height": 800}}


def message(page):
    return page.locator("#timeline .message[data-seq]").last


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_shows_who_wrote_and_leads_to_a_direct_chat(visit, anna, boris, harbour, axe, scheme):
    boris.patch("/me/settings", {"time_zone": "Asia/Kolkata"})
    boris.say(harbour, "hello")
    visit(boris)
    page = visit(anna, f"/chats/{harbour}", color_scheme=scheme, locale="en-GB", **NARROW)
    now = datetime.now(ZoneInfo("Asia/Kolkata"))
    page.clock.set_fixed_time(now)

    press(message(page), "Boris Lind")

    card = dialog(page, "Boris Lind")
    expect(card).to_contain_text(re.compile(f"@boris.*Online.*{now:%H:%M} local time"))
    expect(card).to_be_in_viewport(ratio=1)
    axe(page)
    press(card, "Send a direct message")
    expect_chat(page, "Boris Lind")
    expect(card).to_have_count(0)


def test_it_opens_from_a_picture_a_mention_a_member_and_the_header(visit, anna, boris, harbour):
    direct = direct_of(anna, boris)
    boris.say(harbour, "ask @boris")
    page = visit(anna, f"/chats/{harbour}")
    card = dialog(page, "Boris Lind")

    def opens_from(opener):
        opener.click()
        expect(card).to_contain_text("Away")
        page.keyboard.press("Escape")
        expect(card).to_have_count(0)

    opens_from(message(page).locator(".avatar"))
    opens_from(message(page).locator(".mention"))
    members = details(page, "Members")
    opens_from(members.get_by_role("button", name="Boris Lind", exact=True))
    expect(members).to_be_visible()
    page.goto("/search?q=ask")
    opens_from(page.locator(".message-card").get_by_role("button", name="Boris Lind"))
    page.goto(f"/chats/{direct}")
    opens_from(page.locator("#chat-header").get_by_role("button", name="Boris Lind"))


def test_the_keyboard_opens_it_and_gets_its_place_back(visit, anna, boris, harbour):
    boris.say(harbour, "over to @anna")
    page = visit(anna, f"/chats/{harbour}")

    for opener, key, name in [
        (message(page), "p", "Boris Lind"),
        (message(page).locator(".mention"), "Enter", "Anna Berg"),
    ]:
        opener.press(key)
        expect(dialog(page, name)).to_be_focused()
        expect(dialog(page, name).locator(".button")).to_have_text(
            "Edit your profile" if name == "Anna Berg" else "Send a direct message"
        )
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()


def test_a_bot_says_so_and_a_deleted_account_cannot_be_written_to(visit, anna, boris, harbour):
    bot = Caller("helper", display_name="Boris Lind", is_bot=True, bot_owner=anna.user)
    enrol(harbour, [bot.id])
    boris.say(harbour, "goodbye")
    bot.say(harbour, "beep")
    erase(boris.id)
    page = visit(anna, f"/chats/{harbour}")

    press(message(page), "Boris Lind")
    expect(dialog(page, "Boris Lind")).to_contain_text(re.compile("@helperBot.*Run by Anna Berg"))
    page.keyboard.press("Escape")
    press(page, "Deleted account")

    expect(dialog(page, "Deleted account")).to_contain_text("has been deleted")
    expect(dialog(page, "Deleted account").get_by_role("button")).to_have_count(0)
