"""The account pages, as people use them."""

from playwright.sync_api import expect

from chat.accounts import passwords, setup
from chat.models import UserSettings
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in
from tests.chat.accounts.test_profile import picture
from tests.chat.accounts.test_tokens import using
from tests.people import channel_of


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    press(page, name)
    press(page.get_by_role("dialog"), name)


def flashed(page, text):
    expect(page.locator("#toasts [role=alert]")).to_contain_text(text)


def enter(page, username, button, password=PASSWORD):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, button)


def test_from_the_first_start_to_a_second_person(open_page):
    owner = open_page(path=setup.pending_setup_path())
    enter(owner, "root", "Create the administrator")
    flashed(owner, "Tidechat is ready")
    owner.goto("/settings/people")
    press(owner, "Invite people")
    press(owner, "Make the invitation")

    guest = open_page(path=owner.get_by_label("Invitation link").input_value())
    enter(guest, "ROOT", "Sign up")
    expect(guest.locator(".errorlist")).to_have_text("This username is taken.")
    enter(guest, "Boris", "Sign up")
    flashed(guest, "Welcome, Boris!")
    expect(guest.locator("#sidebar")).to_contain_text("general")

    expect(guest.locator("html")).to_have_attribute("data-live", "online")
    owner.reload()
    owner.get_by_role("link", name="Manage Boris").click()
    press(owner, "Deactivate")
    guest.wait_for_url("**/login*")
    press(owner, "Activate")
    flashed(owner, "The account is changed.")
    press(owner, "Make a link")
    guest.goto(owner.get_by_label("Password link").input_value())
    guest.get_by_label("New password").fill("spring tide at dusk")
    press(guest, "Save and log in")
    flashed(guest, "Your password is set.")


def test_profile(open_page, anna, boris):
    page = open_page(anna.user, "/settings")
    page.get_by_label("Display name").fill("Anna 🌊")
    page.get_by_label("Time zone").fill("Atlantis")
    page.get_by_label("Theme").select_option("dark")
    press(page, "Save")
    expect(page.locator(".errorlist")).to_contain_text("not a time zone")
    assert anna.get("/me")["name"] == "anna"
    page.get_by_label("Time zone").fill("asia/tokyo")
    press(page, "Save")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert (anna.get("/me")["name"], UserSettings.of(anna.id).time_zone) == (
        "Anna 🌊",
        "Asia/Tokyo",
    )

    page.wait_for_load_state()
    with page.expect_file_chooser() as chooser:
        press(page, "Change avatar")
    chooser.value.set_files({"name": "me.png", "mimeType": "image/png", "buffer": picture()})
    expect(page.locator("main .avatar.large img")).to_have_js_property("naturalWidth", 256)

    page.get_by_label("Username").fill("@Boris")
    press(page, "Block")
    press(page, "Unblock")
    flashed(page, "Unblocked.")
    assert anna.get("/me/blocks")["users"] == []


def test_password_logins_and_the_end_of_an_account(open_page, anna):
    page = open_page(path="/settings/security")
    enter(page, "ANNA", "Log in")
    other = logged_in(anna)
    page.locator("#password_current_password").fill(PASSWORD)
    page.get_by_label("New password").fill("spring tide at dusk")
    press(page, "Change password")
    page.wait_for_url("**/login*")
    page.goto("/settings/security")
    enter(page, "anna", "Log in", "spring tide at dusk")
    expect(page.locator("#logins li")).to_have_count(1)
    assert not is_logged_in(other)

    page.wait_for_load_state()
    confirm(page, "Log out everywhere")
    page.wait_for_url("**/login*")
    page.goto("/settings/security")
    enter(page, "anna@example.com", "Log in", "spring tide at dusk")
    page.get_by_role("link", name="Delete account…").click()
    page.get_by_label("Current password").fill("spring tide at dusk")
    press(page, "Delete my account")
    page.wait_for_url("**/login*")
    anna.get("/me", 401)


def test_a_bot_and_its_token(open_page, anna):
    page = open_page(anna.user, "/settings/tokens")
    page.get_by_label("Username").fill("deploy")
    press(page, "Add a bot")
    page.get_by_label("Acts as").select_option("deploy")
    page.get_by_label("What it is for").fill("<b>CI</b>")
    press(page, "Make a token")
    bot = using({"token": page.get_by_label("New token").input_value()})
    assert bot.get("/api/v1/me").json()["username"] == "deploy"
    page.wait_for_load_state()
    press(page.locator("#tokens li", has_text="<b>CI</b>"), "Revoke")
    press(page.get_by_role("dialog"), "Revoke")
    flashed(page, "The token is revoked.")
    assert not is_logged_in(bot)


def test_channels(open_page, admin, anna, boris):
    channel_of(anna)
    page = open_page(admin.user, "/settings/channels")
    press(page, "Make default")
    expect(page.locator("#channels .badge")).to_have_text("Default")
    page.wait_for_load_state()
    press(page, "Hand over…")
    page.get_by_label("The new owner's username").fill("boris")
    press(page, "Hand over")
    expect(page.locator("#channels")).to_contain_text("belongs to @boris")


def test_every_page_is_accessible_in_both_themes(open_page, axe, admin, anna, chat):
    def check(page, path):
        assert page.goto(path).ok
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            axe(page)

    admin.post("/site/invitations", {})
    admin.post("/me/bots", {"username": "deploy"})
    admin.put("/me/blocks/anna")
    tabs = ["", "/security", "/security/delete", "/tokens", "/people", "/people/anna", "/channels"]
    outside = ["/login", "/signup", "/password", passwords.link_path(anna.user)]
    for user, paths in [(admin.user, [f"/settings{tab}" for tab in tabs]), (None, outside)]:
        page = open_page(user, None, reduced_motion="reduce")
        for path in paths:
            check(page, path)
    type(admin.user).objects.update(is_staff=False)
    check(page, setup.pending_setup_path())


def test_changing_the_avatar_keeps_unsaved_edits(open_page, anna):
    page = open_page(anna.user, "/settings")
    page.get_by_label("Display name").fill("Anna Berg")
    page.get_by_label("Theme").select_option("dark")
    with page.expect_file_chooser() as chooser:
        press(page, "Change avatar")
    chooser.value.set_files({"name": "me.png", "mimeType": "image/png", "buffer": picture()})
    expect(page.locator("#toasts")).to_contain_text("not saved yet")
    expect(page.locator("main .avatar.large img")).to_be_visible()
    assert anna.get("/me")["name"] == "anna"
    press(page, "Save")
    expect(page.locator("#toasts")).to_have_text("Your settings are saved.")
    assert (anna.get("/me")["name"], UserSettings.of(anna.id).theme) == ("Anna Berg", "dark")
