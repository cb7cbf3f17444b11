"""Lets an app above `chat` arrange a message's text in parts, by what it keeps in `extra`."""

from collections.abc import Callable

from chat.history.record import Body

Render = Callable[[str], str]
Drawer = Callable[[Body, Render], str | None]

_drawers: list[Drawer] = []


def register(drawer: Drawer) -> Drawer:
    """It gives HTML, passing all text through `Render`, or None for a body that is not its own."""
    _drawers.append(drawer)
    return drawer


def draw(body: Body, render: Render) -> str | None:
    return next(filter(None, (drawer(body, render) for drawer in _drawers)), None)
