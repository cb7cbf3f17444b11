from playwright.sync_api import expect

from chat.history.load import load
from chat.history.record import Body, Kind, Record
from tests.browser.rooms.shell import press
from tests.delayed.schedule import schedule
from tests.people import Caller, direct_of


def find(page, typed):
    page.get_by_role("searchbox").fill(typed)
    page.keyboard.press("Enter")


def hits(page):
    return page.locator("#search-results .markdown")


def test_scopes_filters_and_highlights(visit, anna, boris, harbour):
    anna.say(harbour, "Привет, **ёлка**")
    boris.say(harbour, "привет <script>")
    boris.say(direct_of(anna, boris), "и тут привет")
    page = visit(anna, f"/chats/{harbour}")
    page.get_by_role("link", name="Search in this chat").click()
    page.wait_for_url("**/search?*")

    find(page, "ПРИВЕТ")
    expect(hits(page)).to_have_text(["привет <script>", "Привет, ёлка"])
    expect(page.locator("mark")).to_have_text(["привет", "Привет"])
    page.get_by_label("Where to search").select_option("All chats")
    expect(page.locator("#search-status")).to_contain_text("3 messages found. Everything")
    find(page, "привет from:@Boris in:#harbour")
    expect(hits(page)).to_have_text(["привет <script>"])
    find(page, "in:nowhere")
    expect(page.locator("#search-status")).to_contain_text("no chat called “nowhere”")
    find(page, "100%")
    expect(page.get_by_text("Nothing found")).to_be_visible()

    page.go_back()
    page.go_back()
    expect(hits(page)).to_have_text(["привет <script>"])
    boris.delete(f"/chats/{harbour}/messages/2")
    expect(page.get_by_text("Nothing found")).to_be_visible()


def test_paging_says_what_is_left_and_a_hit_opens_in_context(visit, anna, harbour):
    texts = [f"buoy {number}" if number < 60 else "later" for number in range(300)]
    load(harbour, [Record(Kind.TEXT, 1000, anna.id, Body(text=text)) for text in texts])
    page = visit(anna, "/search?q=buoy")
    status = page.locator("#search-status")
    expect(status).to_have_text("50 messages so far. Older history has not been searched yet.")

    press(page, "Search older messages")
    expect(status).to_have_text("60 messages found. Everything has been searched.")
    expect(hits(page)).to_have_text(texts[59::-1])
    expect(page.locator("#search-more")).to_be_hidden()

    page.locator(".search-hit[data-seq='8'] .hit-place").click()
    for seq in (7, 8, 9):
        expect(page.locator(f"#timeline .message[data-seq='{seq}']")).to_be_in_viewport()


def test_a_long_stretch_without_hits_is_not_called_nothing(visit, anna):
    page = visit(anna, "/search")
    unfinished = {"messages": [], "scheduled": [], "suggestions": [], "cursor": "1-1-1"}
    page.route("**/api/v1/search?*", lambda route: route.fulfill(json=unfinished))
    find(page, "buoy")
    expect(page.locator("#search-status")).to_contain_text("has not been searched yet")
    expect(page.locator("#search-more")).to_be_visible()


def test_results_come_while_typing_and_filters_complete(visit, anna, boris, harbour, axe):
    anna.say(harbour, "the ferry is late")
    boris.say(harbour, "two ferries, see https://example.com")
    schedule(anna, harbour, "catch the ferry")
    page = visit(anna, "/search")
    box = page.get_by_role("searchbox")

    box.press_sequentially("ferry ")
    expect(hits(page).locator("mark")).to_have_text(["ferries", "ferry"])
    expect(page.locator("#search-scheduled mark")).to_have_text("ferry")
    axe(page)
    page.get_by_label("Order").select_option("Best first")
    expect(hits(page).locator("mark")).to_have_text(["ferry", "ferries"])
    box.press("End")
    for typed, offered in ("fr", "from:"), ("bo", "from:boris"):
        box.press_sequentially(typed)
        expect(page.locator("#search-completions button").first).to_contain_text(offered)
        box.press("Tab")
    page.get_by_role("button", name="has:").click()
    page.get_by_role("button", name="has:link").click()
    expect(box).to_have_value("ferry from:boris has:link ")
    expect(hits(page).locator("mark")).to_have_text(["ferries"])
    expect(page.locator("#search-scheduled")).to_be_hidden()

    page.wait_for_url("**has%3Alink*")
    page.go_back()
    expect(box).to_have_value("ferry")
    expect(hits(page)).to_have_count(2)


def test_an_unfinished_filter_leaves_no_older_results_standing(visit, anna, harbour):
    anna.say(harbour, "the ferry")
    anna.say(harbour, "the pier")
    page = visit(anna, "/search?q=ferry")
    expect(hits(page)).to_have_text(["the ferry"])
    page.get_by_role("searchbox").fill("pier is:")
    expect(hits(page)).to_have_text(["the pier"])


def test_another_layout_and_a_choice_of_people_are_offered(visit, anna, harbour):
    for username in "berg", "lund":
        Caller(username, display_name=f"Ivan {username.title()}")
    anna.say(harbour, "привет")
    page = visit(anna, "/search?q=ghbdtn")

    page.get_by_role("link", name="привет").click()
    expect(hits(page)).to_have_text(["привет"])
    find(page, "from:ivan")
    page.get_by_role("link", name="Ivan Lund (@lund)").click()
    expect(page.get_by_role("searchbox")).to_have_value("from:@lund")


def test_a_search_that_failed_offline_runs_on_reconnecting(visit, anna, harbour):
    anna.say(harbour, "the ferry")
    page = visit(anna, "/search")
    page.context.set_offline(True)
    page.locator("html[data-live=offline]").wait_for()
    find(page, "ferry")
    expect(page.locator("#search-status")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(hits(page)).to_have_text(["the ferry"])


def test_on_a_phone_the_order_covers_no_completion(visit, anna, harbour):
    Caller("benjamin", display_name="Benjamin Carlson-Lindqvist")
    page = visit(anna, "/search")
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("searchbox").fill("from:benj")
    offer = page.get_by_role("button", name="from:benjamin").bounding_box()
    assert offer["y"] + offer["height"] <= page.get_by_label("Order").bounding_box()["y"]


def test_long_hits_show_their_matches_and_leave_room_for_each_other(visit, anna, harbour):
    text = "ebb and flow\n" * 2000 + "a buoy\n" + "ebb and flow\n" * 100
    load(harbour, [Record(Kind.TEXT, 1000, anna.id, Body(text=text))] * 2)
    page = visit(anna, "/search?q=buoy")

    expect(page.locator("mark")).to_have_count(2)
    expect(page.locator("mark").first).to_be_in_viewport()
    expect(page.locator(".search-hit").last).to_be_in_viewport()
