import pytest


@pytest.fixture
def window(open_page, anna):
    anna.patch("/me/settings", {"time_zone": "Europe/Berlin"})

    def window(path, caller=anna, **options):
        page = open_page(caller.user, path, **options)
        page.wait_for_selector("html[data-live=online]")
        return page

    return window
