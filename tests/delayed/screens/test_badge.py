import pytest
from playwright.sync_api import expect

from tests.browser.rooms.shell import PHONE
from tests.delayed.schedule import deliver, plant


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["wide", "phone"])
def test_the_russian_badge_is_whole(window, anna, chat, screen):
    for _ in range(3):
        plant(anna, chat, "goodbye")
    anna.delete(f"/chats/{chat}/members/anna")
    deliver()
    badge = window("/", locale="ru-RU", **screen).locator("#scheduled-count")
    expect(badge).to_have_text("Не отправлено: 3")
    assert (
        badge.evaluate("badge => badge.parentNode.scrollWidth - badge.parentNode.clientWidth") == 0
    )
