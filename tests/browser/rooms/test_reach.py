"""Every screen and dialog around the conversation: in both themes, on a phone, and as an app."""

from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.rooms.shell import PHONE, details, press
from tests.people import channel_of, direct_of

SPILLS_SIDEWAYS = """[...document.querySelectorAll("html, main, dialog[open] .dialog-body")]
  .some((box) => box.scrollWidth > box.clientWidth)"""


@pytest.fixture
def invitation(anna, boris, clara, harbour):
    """Gives anna one of everything, and returns the path of a link that invites her."""
    boris.say(harbour, "The ferry is late")
    muted = channel_of(anna, boris, title="a-very-long-title-" * 5, topic="Ferry " * 40)
    boris.say(muted, "@anna the ferry")
    anna.patch(f"/chats/{muted}", {"muted": True})
    clara.say(direct_of(anna, clara), "Which ferry?")
    channel_of(anna, archived=True)
    anna.post(f"/chats/{harbour}/invite-links", {})
    tides = channel_of(boris, title="tides", topic="High and low water")
    return "/join/" + boris.post(f"/chats/{tides}/invite-links", {})["token"]


def tour(page, harbour, invitation):
    """Stops at each screen, and yields its name."""
    page.locator("#home-channels li").wait_for()
    yield "home"
    if page.get_by_role("button", name="Show chats").is_visible():
        press(page, "Show chats")
    for opener, ready in [
        ("Account menu", "[role=menu]"),
        ("Jump to", "[role=option]"),
        ("New chat", "[role=option]"),
        ("New channel", "dialog form"),
        ("Browse channels", "dialog li"),
    ]:
        page.get_by_role("button", name=opener).click()
        page.locator(ready).first.wait_for()
        if opener == "New chat":
            page.get_by_role("option").first.click()
        yield opener
        page.keyboard.press("Escape")
    page.keyboard.press("Control+/")
    page.get_by_role("dialog").wait_for()
    yield "shortcuts"

    for path, ready in [
        ("/search", "#search-help"),
        ("/search?q=ferry", ".search-hit"),
        (invitation, ".invitation"),
    ]:
        page.goto(path)
        page.locator(ready).first.wait_for()
        yield ready

    page.goto(f"/chats/{harbour}")
    # The chat page brings stylesheets of its own, which must leave the sidebar alone.
    expect(page.locator("#sidebar [data-count=mentions]")).to_have_css("position", "static")
    box = details(page)
    box.get_by_label("Mute this chat").wait_for()
    yield "About"
    for tab in ["Members", "Invite links"]:
        press(box, tab)
        expect(box.get_by_role("listitem").first).to_be_visible()
        yield tab


@pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}],
    ids=["light", "dark phone"],
)
def test_every_screen_is_accessible_and_fits(visit, axe, anna, harbour, invitation, look):
    page = visit(anna, reduced_motion="reduce", **look)
    for screen in tour(page, harbour, invitation):
        axe(page)
        assert not page.evaluate(SPILLS_SIDEWAYS), screen


def test_chrome_would_install_it(visit, anna):
    page = visit(anna)
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every test window is an incognito one.
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}

    described = page.request.get(manifest["url"]).json()
    assert described["display"] == "standalone"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in described["icons"]}
    for icon in described["icons"]:
        image = Image.open(BytesIO(page.request.get(urljoin(manifest["url"], icon["src"])).body()))
        assert f"{image.width}x{image.height}" == icon["sizes"]
