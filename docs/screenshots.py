"""Makes the pictures in docs/images on the tests' throwaway servers.

./run test docs/screenshots.py
"""

from datetime import datetime
from io import BytesIO
from math import sin
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect

from chat.accounts import preferences
from chat.factories import UserFactory
from chat.files.store import store
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages import references
from chat.rooms.actions import create_channel, open_direct, saved_chat
from chat.storage.clock import now_ms
from chat.unread.actions import mark_read
from delayed.actions import schedule
from retention.actions import change_site_policy
from tests.conftest import *  # noqa: F403

IMAGES = Path(__file__).parent / "images"
DESKTOP = {"viewport": {"width": 1240, "height": 850}, "device_scale_factor": 1.5}
PHONE = {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 2, "has_touch": True}
ZONES = [
    *("America/Los_Angeles", "America/New_York", "America/Sao_Paulo", "Europe/Lisbon"),
    *("Europe/Helsinki", "Asia/Almaty", "Asia/Tokyo", "Pacific/Auckland"),
]
NAMES = ["Maya Okafor", "Jonas Weber", "Priya Nair", "Tom Alvarez", "Lena Sato"]
PATCH = """Found it: midnight counted twice.
```python
def next_high(tides, now):
    return bisect_right(tides, now)
```"""
YEAR = 365 * 86400
WEEKDAYS = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"


def afternoon_zone():
    """So that "Today" holds a working day whenever this runs."""
    return min(ZONES, key=lambda zone: abs(datetime.now(ZoneInfo(zone)).hour - 15))


def tide_chart():
    image = Image.new("RGB", (1440, 500), "#0c303c")
    draw = ImageDraw.Draw(image)
    curve = [(x, 310 + 85 * sin(x / 105 + 2.2) + 20 * sin(x / 240)) for x in range(1441)]
    draw.polygon([*curve, (1440, 500), (0, 500)], fill="#12616d")
    draw.line(curve, fill="#5fd4cf", width=9, joint="curve")
    draw.circle(curve[925], 20, fill="#ffab70")
    draw.text((56, 44), "High tide 18:42", fill="white", font=ImageFont.load_default(72))
    draw.text((1384, 54), "+1.8 m", "#ffab70", ImageFont.load_default(60), anchor="ra")
    file = BytesIO()
    image.save(file, "PNG")
    return file


def write(chat, *lines):
    """Each line is minutes ago, author, text and any other fields of the body."""
    records = [
        Record(
            Kind.TEXT,
            now_ms() - minutes * 60_000,
            author.pk,
            references.resolved(
                Actor(author.pk), chat.pk, Body(text=text, typed=True, **dict(*fields))
            ),
        )
        for minutes, author, text, *fields in lines
    ]
    load(chat.pk, records)


@pytest.fixture
def team():
    """Maya, and the channel in which her team ships an app."""
    people = [UserFactory(username=name.split()[0].lower(), display_name=name) for name in NAMES]
    maya, jonas, priya, tom, lena = people
    me = Actor(maya.pk)
    change_site_policy(Actor(maya.pk, is_staff=True), automatic=True)
    for person in people:
        keep = {"history_type": "age", "history_value": YEAR}
        preferences.update(Actor(person.pk), time_zone=afternoon_zone(), **keep)

    def channel(title, topic="", *, private=False):
        usernames = [person.username for person in people]
        return create_channel(me, title, usernames, private=private, topic=topic)

    saved_chat(maya.pk)
    general, with_jonas = channel("general"), open_direct(me, ["jonas"])
    write(general, *[(minutes, lena, "Lunch?") for minutes in range(1440, 200, -1)])
    write(channel("design"), *[(minutes, priya, "A new draft.") for minutes in (30, 20, 10)])
    write(channel("support"), (8, tom, "@maya could you look at this one?"))
    write(channel("hiring", private=True))
    write(with_jonas, (90, maya, "Thanks!"))
    write(open_direct(me, ["priya"]), (5, priya, "Got a minute?"))
    write(open_direct(me, ["tom"]))
    for read in general, with_jonas:
        mark_read(me, read.pk, span(read.pk).last_seq)

    launch = channel("launch", "Version 2 goes out tomorrow morning")
    chart = store(launch.pk, "forecast.png", tide_chart())
    applause = {"😍": [maya.pk, tom.pk, lena.pk], "🌊": [jonas.pk]}
    write(
        launch,
        (75, tom, "The forecast shows yesterday's high tide just after midnight."),
        (52, priya, "Here is the final forecast card.", {"files": [chart], "reactions": applause}),
        (31, jonas, PATCH, {"reply_to": 1, "reactions": {"🎉": [tom.pk, priya.pk]}}),
        (12, lena, "All checks are green. @maya will you tell everyone when we are live?"),
        (
            9,
            maya,
            "Already written. It goes out at **9:00 sharp**, while I am still on the ferry ⛴️",
        ),
    )
    mark_read(me, launch.pk, 5)
    schedule(me, launch.pk, "Version 2 is live. Thank you, everyone! 🎉", "tomorrow 9:00")
    schedule(me, general.pk, "Stand-up in five minutes.", "monday 9:55", WEEKDAYS)
    schedule(me, with_jonas.pk, "Happy first year with us, Jonas! 🎂", "wednesday 8:30")
    return maya, launch


def save(page, name):
    page.wait_for_load_state("networkidle")
    picture = Image.open(BytesIO(page.screenshot(animations="disabled")))
    picture = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(IMAGES / f"{name}.png", optimize=True)


def test_make_screenshots(open_page, team):
    maya, launch = team

    def open_chat(**options):
        page = open_page(maya, f"/chats/{launch.pk}", **options)
        expect(page.locator("html")).to_have_attribute("data-live", "online")
        return page

    save(open_chat(**DESKTOP, color_scheme="dark"), "chat-dark")
    save(open_chat(**PHONE, is_mobile=True), "phone")
    page = open_chat(**DESKTOP)
    save(page, "chat")

    page.locator("#composer-text").fill("Time for the weekly review: what did we learn?")
    page.get_by_role("button", name="Schedule for later").click()
    page.get_by_role("menuitem", name="Pick a time").click()
    page.get_by_label("When", exact=True).fill("friday 4pm")
    page.get_by_label("Repeat").select_option(label="Weekly")
    expect(page.get_by_text("Every week", exact=True)).to_be_visible()
    save(page, "schedule-dialog")

    page.evaluate("localStorage.clear()")
    page.goto("/scheduled")
    expect(page.get_by_text("Stand-up in five minutes.")).to_be_visible()
    save(page, "scheduled")

    page.goto("/settings/history")
    page.get_by_role("radio", name="By count").check()
    expect(page.locator("#history-preview table")).to_be_visible()
    save(page, "history-settings")
