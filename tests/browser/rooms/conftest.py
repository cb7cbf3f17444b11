import pytest

from tests.browser.rooms.shell import wait_until_live
from tests.people import Caller, channel_of


@pytest.fixture
def anna():
    return Caller("anna", display_name="Anna Berg")


@pytest.fixture
def boris():
    return Caller("boris", display_name="Boris Lind")


@pytest.fixture
def clara():
    return Caller("clara", display_name="Clara Ösel")


@pytest.fixture
def harbour(anna, boris):
    """The id of a private channel that anna owns and boris is in."""
    return channel_of(anna, boris, title="harbour", private=True)


@pytest.fixture
def visit(open_page):
    def visit(person, path="/", **options):
        return wait_until_live(open_page(person.user, path, **options))

    return visit


@pytest.fixture
def another_tab():
    def another_tab(page, path="/"):
        tab = page.context.new_page()
        tab.on("pageerror", lambda error: page.errors.append(error.message))
        tab.goto(path)
        return wait_until_live(tab)

    return another_tab
