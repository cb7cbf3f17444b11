"""The whole flow, with Chromium, a web server and the provider as processes."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from chat.factories import UserFactory
from chat.models import SsoIdentity
from tests.chat.accounts.pages.test_in_browser import flashed, press
from tests.people import channel_of


def authorize(page, subject):
    page.get_by_placeholder("sub").fill(subject)
    press(page, "Authorize")


def test_imported_staff_log_in_find_their_history_and_leave(
    open_page, commands, provider, anna, axe
):
    imported = UserFactory(username="dora.o", email="dora@example.com")
    chat = channel_of(anna, imported, private=True)
    anna.say(chat, "From before the move")
    # Another site than the provider's, as far as cookies go.
    server = commands.web(provider.env)
    site = server.url.replace("127.0.0.1", "localhost")
    page = open_page(path=None, base_url=site)
    # The provider's pages ask for a style sheet from the internet.
    page.route(lambda url: not url.startswith((site, provider.url)), lambda route: route.abort())

    page.goto(f"/chats/{chat}")
    axe(page)
    page.get_by_role("link", name="Use single sign-on").click()
    authorize(page, provider.knows("dora", email_verified=False))
    expect(page.get_by_role("alert")).to_contain_text("Verify it there and try again")
    axe(page)
    assert "has not verified the address of dora@example.com" in server.err
    assert page.request.get("/api/v1/me").status == 401

    page.goto(f"/chats/{chat}")
    page.get_by_role("link", name="Use single sign-on").click()
    authorize(page, provider.knows("dora"))
    expect(page.locator("#timeline")).to_contain_text("From before the move")

    page.goto("/settings/security/confirm?next=/settings/security")
    axe(page)
    page.get_by_role("link", name="Use single sign-on").click()
    authorize(page, "dora")
    flashed(page, "Confirmed")

    page.goto(f"/chats/{chat}")
    expect(page.locator("html")).to_have_attribute("data-live", "online")
    provider.disables("dora")
    SsoIdentity.objects.update(confirmed_at=timezone.now() - timedelta(minutes=10))
    assert commands.manage("check_sso", "--json", env=provider.env).json()["logged_out"] == 1
    page.wait_for_url("**/login*")
