import re

import pytest
from playwright.sync_api import expect

from tests.chat.accounts.conftest import PASSWORD
from tests.people import channel_of


def test_filtering_and_exporting_by_keyboard(open_page, anna, admin):
    channel_of(anna, private=True, title="<i>plans</i>")
    page = open_page(admin.user, "/settings/people")
    page.get_by_role("navigation", name="Settings").get_by_role("link", name="Audit trail").click()
    page.get_by_label("Kind").select_option("membership")
    page.get_by_label("Username").fill("anna")
    page.keyboard.press("Enter")
    expect(page.locator("#audit li")).to_have_text([re.compile("<i>plans</i> · Added anna")])

    with page.expect_download() as download:
        page.get_by_role("button", name="Export as CSV").press("Enter")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 2
    page.get_by_label("Username").fill("nobody")
    page.get_by_role("button", name="Show", exact=True).press("Enter")
    expect(page.locator("#audit")).to_have_text("No entry matches.")


def test_a_token_with_limits_is_made_and_shows_them(open_page, anna):
    page = open_page(anna.user, "/settings/tokens")
    page.get_by_label("What it is for").fill("reports")
    page.get_by_label("Days until it expires").fill("30")
    page.get_by_label("It may only read").check()
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator("#tokens li").first).to_contain_text(re.compile(r"Read-only\s+Works until"))


@pytest.mark.parametrize(
    ("width", "locale", "scheme"), [(390, "ru-RU", "dark"), (1280, "en-US", "light")]
)
def test_the_pages_fit_and_pass_axe(open_page, axe, anna, admin, client, width, locale, scheme):
    channel_of(anna, admin, private=True, title="w" * 100)
    for _ in range(2):
        client.post("/login", {"username": "anna", "password": "wrong"})
    admin.post("/me/tokens", {"name": "reports", "read_only": True, "expires_in": 86_400})
    admin.put("/me/email", {"email": "root@example.com", "current_password": PASSWORD})
    viewport = {"width": width, "height": 900}
    page = open_page(admin.user, None, viewport=viewport, locale=locale, color_scheme=scheme)
    for name in ("audit", "tokens", "security", "people/anna"):
        page.goto(f"/settings/{name}")
        assert page.locator(".page.settings").evaluate("one => one.scrollWidth <= one.clientWidth")
        axe(page)
