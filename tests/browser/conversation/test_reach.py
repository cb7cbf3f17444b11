"""Keyboard, phone, both themes and screen readers."""

from io import BytesIO

import pytest
from playwright.sync_api import expect

from chat.factories import ChatFactory
from chat.files.store import store
from chat.history.append import append
from chat.history.record import Body, Kind
from chat.identity.actor import Actor
from chat.messages import actions
from chat.models import UserSettings
from tests.browser.conversation.window import png

PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
RICH = """@anna see [this](https://example.com) and `that`
> quoted
```python
def f(x):  # why
    return len("text") + 1
```
| a | b |
|---|--:|
| 1 | 2 |"""


@pytest.fixture
def varied(anna, boris, room):
    """One message of every look."""
    files = [store(room.id, "a.png", BytesIO(png(900, 90))), store(room.id, "b", BytesIO(b"b"))]
    room.say(boris, RICH)
    append(room.id, Body(files=files), author_id=boris.pk)
    append(room.id, Body(text="The rule has changed."), kind=Kind.NOTICE)
    actions.delete(Actor(boris.pk), room.id, room.say(boris, "oops"))
    room.say(boris, "An answer", reply_to=1)
    for user, emoji in (anna, "👍"), (boris, "🎉"):
        actions.react(Actor(user.pk), room.id, 1, emoji, on=True)
    actions.pin(Actor(anna.pk), room.id, 1, on=True)
    return room


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(open_chat, axe, anna, varied, scheme):
    window = open_chat(anna, varied, color_scheme=scheme, viewport={"width": 1280, "height": 1100})
    page = window.page
    page.get_by_role("button", name="1 reply").click()
    expect(window.panel).to_contain_text("An answer")
    window.press(5, "Reply")
    window.field.press_sequentially("@")
    expect(page.get_by_role("option")).to_have_count(3)
    axe(page)
    window.field.press("Escape")
    window.press(5, "Add a reaction")
    expect(page.get_by_label("Search emoji")).to_be_focused()
    axe(page)
    for path in f"/chats/{ChatFactory(topic='Open to all').pk}", "/chats/0":
        page.goto(path)
        axe(page)


def test_the_chosen_theme_overrides_the_systems(open_chat, anna, room):
    UserSettings.objects.update_or_create(user=anna, defaults={"theme": "dark"})
    window = open_chat(anna, room, color_scheme="light")
    expect(window.page.locator("body")).to_have_css("background-color", "rgb(17, 29, 36)")


def test_the_browser_supplies_a_missing_time_zone(open_chat, anna, room):
    window = open_chat(anna, room, timezone_id="Asia/Tokyo")
    window.wait_for(UserSettings.objects.filter(user=anna, time_zone="Asia/Tokyo").exists)


def test_messages_are_reached_and_acted_on_by_keyboard(open_chat, anna, boris, room):
    room.say(anna, "mine")
    room.say(boris, "his")
    window = open_chat(anna, room)
    press = window.page.keyboard.press
    expect(window.field).to_be_focused()
    press("Alt+ArrowUp")
    press("ArrowUp")
    expect(window.message(1)).to_be_focused()
    for key in "Tab", "Tab", "Tab", "Tab", "Enter":
        press(key)
    expect(window.page.get_by_role("menuitem", name="Edit")).to_be_focused()
    press("ArrowDown")
    press("Enter")
    expect(window.message(1)).to_contain_text("Pinned")

    press("e")
    expect(window.page.get_by_label("Edit the message")).to_be_focused()
    window.page.keyboard.type(" too\n")
    expect(window.message(1)).to_contain_text("mine too (edited)")
    expect(window.message(1)).to_be_focused()
    press("ArrowDown")
    press("r")
    window.page.keyboard.type("answer\n")
    expect(window.message(3).locator(".quote")).to_contain_text("his")


def test_a_phone_fits_everything_and_has_the_chat_list_in_a_drawer(open_chat, anna, varied):
    window = open_chat(anna, varied, **PHONE)
    page = window.page
    assert page.evaluate("""[...document.querySelectorAll("#chat :is(.message, header, form, img)")]
        .every(part => part.getBoundingClientRect().right <= 360 && part.scrollWidth <= 360)""")
    window.send("first line")
    page.keyboard.type("second")
    page.get_by_role("button", name="Send", exact=True).tap()
    window.message(6).tap()
    expect(window.message(6).get_by_role("button", name="Reply")).to_be_visible()
    assert varied.texts()[-1] == "first line\nsecond"

    expect(page.locator("#sidebar")).to_be_hidden()
    page.get_by_role("button", name="Show chats").tap()
    expect(page.locator("#sidebar")).to_be_in_viewport(ratio=1)
    page.touchscreen.tap(350, 300)
    expect(page.locator("#sidebar")).to_be_hidden()
