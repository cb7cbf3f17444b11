"""Second factors, confirming, and the link from the server."""

from chat.accounts import login_links
from chat.models import SsoIdentity
from tests.browser.presses.table import button, confirmation, control, filled
from tests.chat.accounts.conftest import PASSWORD
from tests.chat.accounts.factors.authenticator import on_localhost, with_authenticator
from tests.chat.accounts.factors.conftest import NEW_FACTOR, SECOND_STEP, App

CONFIRM = "/settings/security/confirm"
FACTORS = "/settings/security/factors"


def at_the_second_step(scene):
    page = filled(scene.anonymous("/login"), username=scene.anna.username, password=PASSWORD)
    button(page, "Log in").click()
    page.wait_for_url(SECOND_STEP)
    return page


@control("templates/accounts/login_link.html")
def use_a_login_link(scene):
    return button(scene.anonymous(login_links.path_for(scene.anna.user)), "Log in")


@control("templates/accounts/second_step.html")
def give_a_code(scene):
    app = App.of(scene.anna.user)
    return button(filled(at_the_second_step(scene), code=app.code()), "Continue")


@control("templates/accounts/start_over.html")
def give_up_between_the_steps(scene):
    App.of(scene.anna.user)
    return button(at_the_second_step(scene), "Log out")


@control("templates/accounts/confirm.html")
def confirm_by_password(scene):
    # By the form, because the server hashes a test's password anew when it first checks it.
    page = scene.anonymous(f"/login?next={CONFIRM}")
    button(filled(page, username=scene.anna.username, password=PASSWORD), "Log in").click()
    page.wait_for_url(CONFIRM)
    return button(filled(page, current_password=PASSWORD), "Confirm")


@control("templates/accounts/add_factor.html")
def add_an_app(scene):
    page = scene.anonymous(NEW_FACTOR, scene.anna.user)
    return button(filled(page, code=App.scanning(page.content()).code()), "Add the app")


@control("templates/accounts/passkey_form.html")
def add_a_passkey(scene):
    site = on_localhost(scene.anonymous("/login").url.removesuffix("/login"))
    page = scene.anonymous(NEW_FACTOR, scene.anna.user, base_url=site)
    with_authenticator(page)
    return button(page, "Add a passkey")


@control("templates/accounts/factors.html")
def remove_a_factor(scene):
    App.of(scene.anna.user)
    return confirmation(scene.at(FACTORS), "Remove")


@control("templates/accounts/factors.html")
def make_new_recovery_codes(scene):
    App.of(scene.anna.user)
    return confirmation(scene.at(FACTORS), "Make new codes")


@control("templates/accounts/login_policy.html")
def save_who_needs_a_factor(scene):
    return button(scene.at("/settings/logging-in"), "Save")


@control("templates/accounts/persons_ways_in.html")
def reset_somebodys_factors(scene):
    App.of(scene.boris.user)
    return confirmation(scene.at("/settings/people/boris"), "Reset second factors")


@control("templates/accounts/persons_ways_in.html")
def unlink_single_sign_on(scene):
    SsoIdentity.objects.create(user=scene.boris.user, issuer="https://id.example.com")
    return confirmation(scene.at("/settings/people/boris"), "Unlink")
