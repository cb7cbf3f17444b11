"""Favourites, sections of one's own, and the signs for what is unread out of sight."""

import re

import pytest
from playwright.sync_api import expect

from chat.models import Chat, ChatMember
from tests.browser.rooms.shell import dialog, expect_chat, press, row, unread
from tests.people import channel_of, direct_of

PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}


def titles(page, section):
    return page.locator(f"[data-section='{section}'] .truncate")


def headings(page):
    return page.locator(".section-toggle:visible")


def choose(page, item):
    page.get_by_role("menuitem", name=item, exact=True).click()


def favour(caller, *chats):
    for chat in chats:
        caller.put(f"/chats/{chat}/section", {"section": "favourites"})


def many_channels(caller, number):
    Chat.objects.bulk_create(Chat(title=f"channel {n:03}") for n in range(number))
    ids = list(Chat.objects.filter(title__startswith="channel ").order_by("title"))
    ChatMember.objects.bulk_create(ChatMember(chat=chat, user=caller.user) for chat in ids)
    return [chat.pk for chat in ids]


def test_the_star_makes_a_favourite_in_every_tab_and_after_a_reload(
    visit, another_tab, anna, harbour, axe
):
    page = visit(anna, f"/chats/{harbour}")
    other = another_tab(page)
    expect(headings(page)).to_have_text(["Channels", "Direct messages"])

    press(page, "Favourite")

    for tab in (page, other):
        expect(titles(tab, "favourites")).to_have_text(["harbour"])
        expect(titles(tab, "channels")).to_have_count(0)
    axe(page)
    page.reload()
    expect(page.get_by_role("button", name="Favourite", exact=True, pressed=True)).to_be_visible()
    press(page, "Favourite")
    expect(titles(other, "channels")).to_have_text(["harbour"])


def test_a_section_is_made_renamed_and_deleted_from_the_menus(visit, anna, harbour, axe):
    page = visit(anna)
    row(page, harbour).hover()
    press(page, "Options for this chat")
    axe(page)
    choose(page, "New section…")
    page.get_by_label("Name of the section").fill("channels")
    page.keyboard.press("Enter")
    expect(dialog(page, "New section")).to_contain_text("already")
    page.get_by_label("Name of the section").fill("<b>Work</b>")
    page.keyboard.press("Enter")
    expect(headings(page)).to_have_text(["<b>Work</b>", "Channels", "Direct messages"])
    expect(titles(page, "channels")).to_have_count(0)

    headings(page).first.click(button="right")
    choose(page, "Rename…")
    page.keyboard.type("Sea\n")
    press(page, "Options for Sea")
    choose(page, "Delete…")
    press(page, "Delete")

    expect(titles(page, "channels")).to_have_text(["harbour"])
    expect(headings(page)).to_have_count(2)


def test_the_keyboard_moves_chats_and_sections(visit, anna, harbour):
    favour(anna, channel_of(anna, title="one"), channel_of(anna, title="two"))
    page = visit(anna)
    headings(page).nth(1).focus()

    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("menuitem", name="Favourites")).to_be_focused()
    page.keyboard.press("Enter")
    expect(titles(page, "favourites")).to_have_text(["one", "two", "harbour"])
    for _ in range(3):
        page.keyboard.press("Alt+ArrowUp")

    expect(titles(page, "favourites")).to_have_text(["harbour", "one", "two"])
    expect(row(page, harbour)).to_be_focused()
    expect(page.locator("#sidebar-status")).to_have_text("harbour: place 1 of 3")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Alt+ArrowDown")
    expect(headings(page)).to_have_text(["Channels", "Favourites", "Direct messages"])
    expect(headings(page).nth(1)).to_be_focused()


def test_dragging_moves_chats_and_sections(visit, anna, boris, harbour):
    direct = direct_of(anna, boris)
    favour(anna, direct)
    page = visit(anna)

    row(page, harbour).drag_to(row(page, direct), target_position={"x": 40, "y": 4})
    expect(titles(page, "favourites")).to_have_text(["harbour", "Boris Lind"])
    row(page, direct).drag_to(headings(page).last)
    expect(titles(page, "people")).to_have_text(["Boris Lind"])
    headings(page).last.drag_to(headings(page).first)

    expect(headings(page)).to_have_text(["Direct messages", "Favourites", "Channels"])


def test_a_folded_section_still_shows_what_is_unread_or_open(visit, anna, boris, harbour):
    quiet, opened = channel_of(anna, title="quiet"), channel_of(anna, title="opened")
    page = visit(anna, f"/chats/{opened}")

    press(page, "Channels")
    expect(titles(page, "channels")).to_have_text(["opened"])
    boris.say(harbour, "news")
    expect(titles(page, "channels")).to_have_text(["harbour", "opened"])
    row(page, harbour).click()
    expect(titles(page, "channels")).to_have_text(["harbour"])

    press(page, "Channels")
    expect(row(page, quiet)).to_be_visible()


def test_signs_lead_to_unread_chats_below_and_above_the_fold(visit, anna, boris, axe):
    many_channels(anna, 60)
    first, direct = channel_of(anna, boris, title="a first"), direct_of(anna, boris)
    page = visit(anna)
    above, below = page.locator("#unread-up"), page.locator("#unread-down")

    boris.say(first, "@anna look")
    boris.say(direct, "hello")
    expect(below).to_have_text("1 unread chat")
    expect(above).to_be_hidden()
    axe(page)
    below.click()

    expect(row(page, direct)).to_be_in_viewport()
    expect(row(page, direct)).to_be_focused()
    expect(below).to_be_hidden()
    expect(above).to_have_text("1 unread chat@")
    anna.post(f"/chats/{first}/read", {"seq": 1})
    expect(above).to_be_hidden()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_phones_menu_button_shows_other_unread_chats(visit, anna, boris, harbour, axe, scheme):
    direct = direct_of(anna, boris)
    page = visit(anna, f"/chats/{harbour}", color_scheme=scheme, **PHONE)
    button = page.locator("#chat-header").get_by_role("button", name="Show chats")

    def sign():
        return button.evaluate("button => getComputedStyle(button, '::after').content")

    assert sign() == "none"
    boris.say(direct, "hello")
    expect(button).to_have_accessible_description("1 unread chat")
    assert sign() == '""'

    button.tap()
    press(page, "Options for this chat")
    axe(page)
    choose(page, "Favourites")
    expect(titles(page, "favourites")).to_have_text(["harbour"])
    row(page, direct).tap()
    expect(button).to_have_accessible_description("")


def test_with_500_chats_a_message_or_a_switch_touches_only_its_own_rows(
    visit, anna, boris, harbour
):
    ids = many_channels(anna, 499)
    page = visit(anna, f"/chats/{ids[0]}")
    expect_chat(page, "channel 000")
    page.evaluate("""() => {
        window.touched = new Set();
        new MutationObserver((changes) => changes.forEach(({ target }) =>
            touched.add(Number(target.closest("li")?.firstChild.dataset.chatId ?? 0)),
        )).observe(document.querySelector("#chat-list"),
            { subtree: true, childList: true, attributes: true });
    }""")

    boris.say(harbour, "news")
    expect(unread(page, harbour)).to_have_text("1")
    row(page, ids[1]).click()
    expect(page).to_have_url(re.compile(f"/chats/{ids[1]}$"))
    expect_chat(page, "channel 001")

    assert set(page.evaluate("[...touched]")) == {harbour, ids[0], ids[1]}
