import re

from playwright.sync_api import expect

from chat.history.trim import trim
from tests.browser.rooms.shell import account_menu, mentions, row, unread, wait_until_live
from tests.people import Caller, channel_of, direct_of


def test_counts_agree_across_tabs(visit, another_tab, anna, boris, harbour):
    home = visit(anna)
    search = another_tab(home, "/search")
    boris.say(harbour, "one")
    boris.say(harbour, "two, @Anna")
    for tab, title in [(home, "Inbox"), (search, "Search")]:
        expect(unread(tab, harbour)).to_have_text("2")
        expect(mentions(tab, harbour)).to_have_text("@1")
        expect(tab).to_have_title(f"(2) {title} · Tidechat")

    row(search, harbour).click()
    expect(row(search, harbour)).to_have_attribute("aria-current", "page")
    for tab, title in [(home, "Inbox"), (search, "harbour")]:
        expect(row(tab, harbour).locator(".badge")).to_have_count(0)
        expect(tab).to_have_title(f"{title} · Tidechat")


def test_counts_fall_with_what_is_deleted_pruned_or_read(visit, anna, boris, harbour):
    for text in ["one", "two", "three", "four", "@channel five"]:
        boris.say(harbour, text)
    page = visit(anna)
    expect(mentions(page, harbour)).to_have_text("@1")

    boris.delete(f"/chats/{harbour}/messages/5")
    expect(unread(page, harbour)).to_have_text("4")
    expect(mentions(page, harbour)).to_have_count(0)
    trim(harbour, 2)
    expect(unread(page, harbour)).to_have_text("3")
    anna.post(f"/chats/{harbour}/read", {"seq": 2})
    expect(unread(page, harbour)).to_have_text("2")
    anna.say(harbour, "from my phone")
    boris.say(harbour, "seven")
    expect(unread(page, harbour)).to_have_text("3")
    anna.post(f"/chats/{harbour}/read", {"seq": 7})
    expect(unread(page, harbour)).to_have_count(0)


def test_a_burst_is_counted_without_requests_and_keeps_the_focus(visit, anna, boris, harbour):
    page = visit(anna)
    row(page, harbour).focus()
    asked = []
    page.on("request", lambda request: "/api/v1/chats" in request.url and asked.append(request))
    for number in range(100):
        boris.say(harbour, f"message {number}")

    expect(unread(page, harbour)).to_have_text("100")
    expect(row(page, harbour)).to_be_focused()
    assert len(asked) <= 1  # The one that follows connecting.


def test_a_slow_reply_does_not_undo_newer_events(open_page, anna, boris, harbour):
    page, held = open_page(anna.user, None), []
    page.route("**/api/v1/chats", lambda route: held.append((route, route.fetch())))
    page.goto("/")
    while not held:
        page.wait_for_timeout(20)
    boris.say(harbour, "overtakes the reply")
    expect(unread(page, harbour)).to_have_text("1")

    route, stale = held[0]
    renamed = {"chats": [{**chat, "title": "applied"} for chat in stale.json()["chats"]]}
    route.fulfill(json=renamed)
    expect(row(page, harbour)).to_contain_text("applied")
    assert unread(page, harbour).inner_text() == "1"


def test_the_list_catches_up_after_being_offline(visit, anna, boris, harbour):
    page = visit(anna)
    page.context.set_offline(True)
    page.locator("html[data-live=offline]").wait_for()
    boris.say(harbour, "missed")
    direct = direct_of(boris, anna)
    page.context.set_offline(False)

    expect(unread(page, harbour)).to_have_text("1")
    expect(row(page, direct)).to_contain_text("Boris Lind")


def test_muted_and_archived_chats_keep_quiet(visit, anna, boris, harbour):
    old = channel_of(anna, boris, title="old")
    page = visit(anna)
    boris.say(harbour, "@anna look")
    boris.say(old, "last words")
    expect(page).to_have_title(re.compile(r"^\(2\)"))

    anna.patch(f"/chats/{harbour}", {"muted": True})
    anna.patch(f"/chats/{old}", {"archived": True})
    expect(page).to_have_title("Inbox · Tidechat")
    expect(row(page, harbour)).to_have_accessible_name(re.compile("Muted.*1 mention$"))
    expect(row(page, old)).to_be_hidden()
    page.locator("#sidebar summary").click()
    expect(row(page, old)).to_be_visible()


def test_presence_drafts_and_order(visit, anna, boris, clara, harbour):
    with_boris, with_clara = direct_of(anna, boris), direct_of(anna, clara)
    visit(boris)
    page = visit(anna, f"/chats/{harbour}")
    expect(row(page, with_boris).locator(".avatar.online")).to_be_visible()
    expect(row(page, with_clara).locator(".avatar.online")).to_have_count(0)

    people = page.locator("[data-section=people] .truncate")
    expect(people).to_have_text(["Clara Ösel", "Boris Lind"])
    boris.say(with_boris, "up I go")
    expect(people).to_have_text(["Boris Lind", "Clara Ösel"])

    page.locator("#composer-text").fill("half a thought")
    row(page, with_clara).click()
    expect(row(page, harbour)).to_have_accessible_name(re.compile("Draft"))


def test_titles_stay_text(visit, anna):
    title = "(7) </script><img src=x> 🌊"
    chat = channel_of(anna, title=title)
    page = visit(anna, f"/chats/{chat}")
    expect(row(page, chat)).to_have_text(title)
    expect(page).to_have_title(f"{title} · Tidechat")


def test_the_account_menu(visit, anna):
    page = visit(anna)
    page.get_by_role("button", name="Account menu").click()
    expect(page.get_by_role("menuitem", name="Settings")).to_be_visible()
    expect(page.get_by_role("menuitem", name=re.compile("People|Administration"))).to_have_count(0)
    page.get_by_role("menuitem", name="Log out").click()
    expect(page).to_have_url(re.compile("/login"))

    page = visit(Caller("root", is_staff=True))
    for item in ["Settings", "People"]:
        with page.expect_navigation() as navigation:
            account_menu(page, item)
        assert navigation.value.ok
        wait_until_live(page)
