"""The ways in and out, and the pages of Settings."""

from io import BytesIO

from chat.accounts import passwords, profile, setup
from chat.models import User
from tests.browser.presses.table import button, confirmation, control, filled
from tests.chat.accounts.conftest import PASSWORD, logged_in
from tests.chat.accounts.test_profile import picture
from tests.people import Caller, channel_of

NEW = "spring tide at dusk"


@control("templates/accounts/setup.html")
def set_up(scene):
    page = filled(scene.anonymous(setup.pending_setup_path()), username="root", password=NEW)
    return button(page, "Create the administrator")


@control("templates/accounts/signup.html")
def sign_up(scene):
    page = scene.anonymous(scene.anna.post("/site/invitations", {})["url"].split("testserver")[-1])
    return button(filled(page, username="dora", password=NEW), "Sign up")


@control("templates/accounts/login.html")
def log_in(scene):
    page = filled(scene.anonymous("/login"), username=scene.anna.username, password=PASSWORD)
    return button(page, "Log in")


@control("templates/accounts/set_password.html")
def use_a_password_link(scene):
    page = scene.anonymous(passwords.link_path(scene.boris.user))
    return button(filled(page, password=NEW), "Save and log in")


@control("templates/accounts/reset.html")
def ask_for_a_password_link(scene):
    return button(filled(scene.with_email("/password"), account="anna"), "Send the link")


@control("templates/rooms/sidebar.html")
def log_out(scene):
    page = scene.at("/")
    page.get_by_role("button", name="Account menu").click()
    return page.get_by_role("menuitem", name="Log out")


@control("templates/accounts/profile.html")
def save_the_profile(scene):
    return button(filled(scene.at("/settings"), display_name="Anna"), "Save")


@control("templates/accounts/profile.html")
def remove_the_avatar(scene):
    profile.set_avatar(scene.anna.actor, BytesIO(picture((8, 8))))
    return button(scene.at("/settings"), "Remove avatar")


@control("templates/accounts/profile.html")
def block_in_settings(scene):
    return button(filled(scene.at("/settings"), username=scene.boris.username), "Block")


@control("templates/accounts/profile.html")
def unblock_in_settings(scene):
    scene.anna.put(f"/me/blocks/{scene.boris.username}")
    return button(scene.at("/settings"), "Unblock")


@control("templates/accounts/security.html")
def change_the_password(scene):
    page = filled(scene.at("/settings/security"), password=NEW)
    page.locator("#password_current_password").fill(PASSWORD)
    return button(page, "Change password")


@control("templates/accounts/security.html")
def change_the_address(scene):
    # The server hashes a test's password anew when it first checks it, which ends other logins.
    log_in_button = log_in(scene)
    log_in_button.click()
    page = log_in_button.page
    page.wait_for_url("/")
    page.goto("/settings/security")
    filled(page, email="anna@example.com")
    page.locator("#email_current_password").fill(PASSWORD)
    return button(page, "Save address")


@control("templates/accounts/security.html")
def end_a_login(scene):
    logged_in(scene.anna)
    return button(scene.at("/settings/security"), "End this login")


@control("templates/accounts/security.html")
def log_out_everywhere(scene):
    return confirmation(scene.at("/settings/security"), "Log out everywhere")


@control("templates/accounts/own_address.html")
def ask_for_a_verification_link(scene):
    User.objects.filter(pk=scene.anna.id).update(email="anna@example.com")
    return button(scene.with_email("/settings/security", scene.anna.user), "Email me a link")


@control("templates/accounts/persons_address.html")
def vouch_for_an_address(scene):
    User.objects.filter(pk=scene.boris.id).update(email="boris@example.com")
    return button(scene.at(f"/settings/people/{scene.boris.username}"), "Vouch for it")


@control("templates/accounts/erase.html")
def delete_the_account(scene):
    page = filled(scene.at("/settings/security/delete", scene.boris), current_password=PASSWORD)
    return button(page, "Delete my account")


@control("templates/accounts/tokens.html")
def make_a_token(scene):
    return button(filled(scene.at("/settings/tokens"), name="backups"), "Make a token")


@control("templates/accounts/tokens.html")
def revoke_a_token(scene):
    return confirmation(scene.at("/settings/tokens"), "Revoke")


@control("templates/accounts/tokens.html")
def add_a_bot(scene):
    return button(filled(scene.at("/settings/tokens"), username="deploy"), "Add a bot")


@control("templates/accounts/tokens.html")
def delete_a_bot(scene):
    scene.anna.post("/me/bots", {"username": "deploy"})
    return confirmation(scene.at("/settings/tokens"), "Delete")


@control("templates/accounts/people.html")
def make_an_invitation(scene):
    page = scene.at("/settings/people")
    button(page, "Invite people").click()
    return button(page, "Make the invitation")


@control("templates/accounts/people.html")
def revoke_an_invitation(scene):
    scene.anna.post("/site/invitations", {})
    return button(scene.at("/settings/people"), "Revoke")


@control("templates/accounts/person.html")
def make_a_password_link(scene):
    return button(scene.at(f"/settings/people/{scene.boris.username}"), "Make a link")


@control("templates/accounts/person.html", again=True)
def make_an_administrator(scene):
    return button(scene.at(f"/settings/people/{scene.boris.username}"), "Make administrator")


@control("templates/accounts/person.html")
def deactivate(scene):
    return button(scene.at(f"/settings/people/{scene.boris.username}"), "Deactivate")


@control("templates/accounts/people.html")
def invite_a_guest(scene):
    page = scene.at("/settings/people")
    button(page, "Invite a guest").click()
    return button(page, "Invite the guest")


@control("templates/accounts/guest.html")
def make_a_guest(scene):
    return button(scene.at(f"/settings/people/{scene.boris.username}/guest"), "Make a guest")


@control("templates/accounts/person_guest.html")
def make_a_member(scene):
    guest = Caller(is_guest=True)
    return confirmation(scene.at(f"/settings/people/{guest.username}"), "Make a member")


@control("templates/accounts/offboard.html")
def offboard(scene):
    return button(scene.at(f"/settings/people/{scene.boris.username}/offboard"), "Offboard")


@control("templates/accounts/channels.html")
def make_a_channel_a_default(scene):
    channel_of(scene.anna)
    return button(scene.at("/settings/channels"), "Make default")


@control("templates/accounts/channels.html")
def hand_a_channel_over(scene):
    channel_of(Caller())
    page = scene.at("/settings/channels")
    button(page, "Hand over…").click()
    return button(filled(page, owner="anna"), "Hand over")


@control("django/contrib/admin", again=True)
def add_in_django_admin(scene):
    page = scene.anonymous("/admin/chat/chat/add/", scene.anna.user)
    return button(filled(page, title="harbour"), "Save")


@control("django/contrib/admin", again=True)
def delete_in_django_admin(scene):
    page = scene.anonymous(f"/admin/chat/chat/{scene.chat}/delete/", scene.anna.user)
    return page.locator("#content [type=submit]")
