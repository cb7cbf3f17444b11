import pytest
from playwright.sync_api import expect

from tests.browser.rooms.shell import PHONE, mentions, press


@pytest.fixture
def two_threads(anna, boris, harbour):
    for text in "The ferry", "The keys":
        anna.say(harbour, text)
    for root in 1, 2:
        anna.say(harbour, "Anybody?", thread=root)


def link(page, root):
    return page.locator(f".conversation .message[data-seq='{root}'] .thread-link")


def test_a_thread_says_that_it_has_new_replies_or_a_draft(
    visit, axe, anna, boris, harbour, two_threads
):
    page = visit(anna, f"/chats/{harbour}")
    boris.say(harbour, "Under the mat", thread=2)
    expect(link(page, 2)).to_contain_text("New replies")
    expect(link(page, 1)).not_to_contain_text("New replies")
    axe(page)

    link(page, 2).click()
    expect(link(page, 2)).not_to_contain_text("New replies")
    page.get_by_role("textbox", name="Reply in this thread").fill("Not there")
    page.go_back()
    expect(link(page, 2)).to_contain_text("Draft")
    expect(link(page, 1)).not_to_contain_text("Draft")


def test_a_mention_in_a_thread_shows_on_a_phone(visit, anna, boris, harbour, two_threads):
    page = visit(anna, **PHONE)
    boris.say(harbour, "Under the mat", thread=2)
    expect(page.locator("body")).to_have_attribute("data-elsewhere", "unread")
    boris.say(harbour, "@anna did you find them?", thread=2)
    expect(page.locator("body")).to_have_attribute("data-elsewhere", "mention")
    expect(mentions(page, harbour)).to_have_text("@1")

    page.goto(f"/chats/{harbour}")
    press(page, "Threads")
    expect(page.locator(".panel .thread-link").first).to_contain_text("New replies")


def test_the_header_keeps_its_title_and_buttons_beside_a_thread(visit, anna, harbour, two_threads):
    page = visit(anna, f"/chats/{harbour}?thread=1", viewport={"width": 1100, "height": 700})
    expect(page.locator(".rule-words")).to_contain_text("Keeps")
    panel = page.locator(".panel").bounding_box()
    last = page.get_by_role("button", name="Chat details").bounding_box()
    assert last["x"] + last["width"] <= panel["x"]
    assert page.locator("#chat-header h1").evaluate("h1 => h1.scrollWidth <= h1.clientWidth")
