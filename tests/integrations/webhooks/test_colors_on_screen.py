import pytest
from playwright.sync_api import expect

from tests.integrations.webhooks.test_endpoint import Hook
from tests.people import Caller, channel_of

COLORS = ["danger", "warning", "good", "#439fe0", "#764fa5", "#ddd"]
LOOKS = """(quotes) => quotes.map((quote) => [
  getComputedStyle(quote).borderLeftColor, getComputedStyle(quote, "::before").content,
])"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_colour_has_its_own_bar_and_its_own_sign(open_page, axe, theme):
    owner = Caller()
    hook = Hook(owner, channel_of(owner))
    hook.send(
        attachments=[{"color": each, "title": "Disk", "text": "**Firing**"} for each in COLORS]
    )
    phone = {"width": 390, "height": 800}
    page = open_page(owner.user, f"/chats/{hook.chat_id}", color_scheme=theme, viewport=phone)

    quotes = page.locator(".markdown blockquote")
    expect(quotes.locator("strong").get_by_text("Firing", exact=True)).to_have_count(len(COLORS))
    bars, signs = zip(*quotes.evaluate_all(LOOKS), strict=True)
    assert len(set(bars)) == len(set(signs)) == len(COLORS)
    axe(page)
