"""Every control that changes something. A new one needs a row in one of this package's modules.

A row names the file that holds the control's `<form method="post">` or its call of `api.post`,
`put`, `patch` or `delete`. It goes as far as the last press, and returns what is to be pressed:

    @control("static/js/rooms/details/invite-links.js")
    def create_a_link(scene):
        return button(details(scene.in_chat(), "Invite links"), "Create a link")
"""

from collections.abc import Callable
from typing import NamedTuple


class Control(NamedTuple):
    source: str
    reach: Callable
    # Another row has this form, or this call, already.
    again: bool


CONTROLS = []

# Calls that no press leads to, by file.
NOT_CONTROLS = {
    "static/js/notifications/level.js": ["saves a level as soon as it is chosen"],
    "static/js/notifications/push.js": ["subscribes at each visit", "follows the browser's switch"],
    "static/js/app.js": ["saves the browser's time zone"],
    "static/js/stores/upload.js": ["uploads a file as soon as it is chosen"],
    "static/js/inbox/forward.js": ["first opens the direct chat, which is the same every time"],
    "static/js/delayed/scheduling.js": ["corrects the time after a lost reply"],
    "templates/accounts/profile.html": ["sends the avatar as soon as a file is chosen"],
}


def control(source, *, again=False):
    def add(reach):
        CONTROLS.append(Control(source, reach, again))
        return reach

    return add


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def item(scope, name):
    return scope.get_by_role("menuitem", name=name, exact=True)


def confirmation(scope, name, then=None):
    """Presses a button that asks first, and returns the one that confirms."""
    opener = button(scope, name)
    opener.click()
    return button(opener.page.locator("body > dialog[open]").last, then or name)


def filled(scope, **values):
    """Types into the fields with these names."""
    for name, value in values.items():
        scope.locator(f"[name={name}]").fill(value)
    return scope
