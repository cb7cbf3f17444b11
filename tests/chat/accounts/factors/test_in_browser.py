"""Second factors in Chromium, with its virtual authenticator."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from chat.models import SecondFactor
from tests.chat.accounts.factors.authenticator import on_localhost, with_authenticator
from tests.chat.accounts.factors.conftest import NEW_FACTOR, SECOND_STEP, App
from tests.chat.accounts.pages.test_in_browser import confirm, enter, flashed, press

NARROW = {"viewport": {"width": 390, "height": 800}}


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def whoami(page):
    return page.request.get("/api/v1/me").json().get("username")


def start_again(page, path="/login"):
    page.goto("about:blank")  # Or the chat would notice, and go to the login page by itself.
    page.context.clear_cookies()
    page.goto(path)


def refused(page, text):
    expect(page.locator("[data-problem]")).to_contain_text(text)
    assert whoami(page) is None


@pytest.fixture
def page(open_page, server, anna):
    """Anna's, who has just added a passkey. `page.device` commands the authenticator."""
    page = open_page(anna.user, "/settings/security", base_url=on_localhost(server.url))
    page.device = with_authenticator(page)
    follow(page, "Add a second factor")
    page.get_by_label("Name of the passkey").fill("work laptop")
    press(page, "Add a passkey")
    follow(page, "I have saved them")
    expect(page.locator("#factors")).to_contain_text("work laptop")
    return page


def test_a_passkey_is_the_only_step_or_the_second_and_confirms(page):
    follow(page, "Add a second factor")
    press(page, "Add a passkey")
    expect(page.locator("[data-problem]")).to_contain_text("added already")

    start_again(page, "/search")
    press(page, "Use a passkey")
    page.wait_for_url("/search")
    assert whoami(page) == "anna"

    start_again(page)
    enter(page, "anna", "Log in")
    page.wait_for_url(SECOND_STEP)
    assert whoami(page) is None
    press(page, "Use a passkey")
    page.wait_for_url("/")

    page.goto("/settings/security/confirm")
    press(page, "Use a passkey")
    flashed(page, "Confirmed")


def test_a_lost_connection_is_named_and_the_next_press_works(page):
    start_again(page)
    page.route("**/login/challenge*", lambda route: route.abort(), times=1)
    press(page, "Use a passkey")
    refused(page, "Check your connection")
    press(page, "Use a passkey")
    page.wait_for_url("/")


def test_alone_it_must_have_checked_who_holds_it(page):
    start_again(page)
    page.device("setResponseOverrideBits", isBadUV=True)
    press(page, "Use a passkey")
    refused(page, "not accepted")
    enter(page, "anna", "Log in")
    page.wait_for_url(SECOND_STEP)
    press(page, "Use a passkey")
    page.wait_for_url("/")


def test_a_forged_a_replayed_and_a_removed_one_are_refused(page):
    start_again(page)
    page.device("setResponseOverrideBits", isBogusSignature=True)
    press(page, "Use a passkey")
    refused(page, "not accepted")

    page.device("setResponseOverrideBits")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        press(page, "Use a passkey")
    (answer,) = parse_qs(sent.value.post_data)["passkey"]
    page.wait_for_url("/")
    SecondFactor.objects.update(counter=0)  # As with passkeys that do not count.
    start_again(page)
    page.request.get("/login/challenge?alone")
    page.locator("[name=passkey]").evaluate("(f, a) => { f.value = a; f.form.submit() }", answer)
    refused(page, "not accepted")

    SecondFactor.objects.update(digest="another")
    press(page, "Use a passkey")
    refused(page, "not known here")


def test_ones_own_passkey_is_no_second_step_for_another_account(page, admin):
    SecondFactor.objects.create(user=admin.user, kind="passkey", credential_id="AAAA")
    start_again(page)
    enter(page, "root", "Log in")
    page.wait_for_url(SECOND_STEP)
    page.locator("[data-passkey]").evaluate("form => form.dataset.passkey += '?alone'")
    press(page, "Use a passkey")
    refused(page, "not known here")


def test_required_then_an_app_a_recovery_code_and_a_reset(open_page, anna, admin, axe):
    def check(page):
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    App.of(admin.user)
    root = open_page(admin.user, "/settings/people", **NARROW)
    follow(root, "Logging in")
    root.get_by_label("Who must have one").select_option("everyone")
    check(root)
    press(root, "Save")
    flashed(root, "saved")

    page = open_page(path="/login", color_scheme="dark", **NARROW)
    enter(page, "anna", "Log in")
    page.wait_for_url(NEW_FACTOR)
    check(page)
    page.get_by_label("Code", exact=True).fill(
        App(page.locator(".app-key").inner_text().replace(" ", "")).code()
    )
    page.keyboard.press("Enter")
    recovery_code = page.locator(".recovery-codes li").first.inner_text()
    check(page)
    follow(page, "I have saved them")
    page.wait_for_url("/")

    start_again(page, "/settings/security/factors")
    enter(page, "anna", "Log in")
    page.wait_for_url(SECOND_STEP)
    check(page)
    page.get_by_label("Code", exact=True).fill(recovery_code)
    page.keyboard.press("Enter")
    flashed(page, "Recovery codes left: 9")
    check(page)

    root.goto("/settings/people/anna")
    confirm(root, "Reset second factors")
    flashed(root, "The account is changed.")
    assert whoami(page) is None
