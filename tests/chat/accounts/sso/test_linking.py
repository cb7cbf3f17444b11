"""Whose account a person from the provider gets."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from chat.accounts import invitations, passwords
from chat.accounts.sso import linking, rules
from chat.factories import ChatFactory, UserFactory
from chat.models import Invitation, SsoIdentity, User
from tests.chat.accounts.conftest import age_login, logged_in
from tests.chat.accounts.sso.conftest import whoami

ASK = "Ask an administrator to confirm it"
VERIFY = "has not verified your email address"


def vouch_for(caller):
    User.objects.filter(pk=caller.id).update(verified_email=caller.user.email)


def test_the_first_login_makes_an_account(provider, browser_of):
    ChatFactory(title="general", is_default=True)
    client = browser_of(provider.knows("7f3a", preferred_username="dora@corp", name="Dora Ösel"))
    assert (whoami(client)["username"], whoami(client)["name"]) == ("dora", "Dora Ösel")
    assert [chat["title"] for chat in client.get("/api/v1/chats").json()["chats"]] == ["general"]
    user = User.objects.get()
    assert user.email_verified and not (user.has_usable_password() or user.is_staff)


def test_the_subject_decides_and_not_the_address(provider, browser_of):
    first = whoami(browser_of(provider.knows("dora")))["id"]
    assert whoami(browser_of(provider.knows("dora", email="new@example.com")))["id"] == first
    assert whoami(browser_of(provider.knows("DORA", email="other@example.com")))["id"] != first


def test_the_same_subject_at_another_issuer_is_somebody_else(provider, browser_of, settings):
    first = whoami(browser_of(provider.knows("dora")))["id"]
    settings.TIDECHAT_OIDC_ISSUER = provider.url.replace("127.0.0.1", "localhost")
    assert whoami(browser_of(provider.knows("dora", email="other@example.com")))["id"] != first
    assert whoami(browser_of(provider.knows("moved", email="dora@example.com")))["id"] == first


@pytest.mark.parametrize(
    ("claims", "username"),
    [
        ({"preferred_username": "ANNA"}, "ANNA-2"),
        ({"preferred_username": "channel"}, "channel-2"),
        ({"preferred_username": "_Дора  Осель!"}, "Дора.Осель"),
        ({"preferred_username": "x" * 300, "name": "y" * 300}, "x" * 56),
        ({"email": "not an address", "name": "Dora Ösel"}, "dora.ösel"),
        ({"email": None, "email_verified": None, "name": ["a list"]}, "user"),
    ],
)
def test_any_name_gives_a_free_username(provider, browser_of, anna, claims, username):
    assert whoami(browser_of(provider.knows("dora", **claims)))["username"] == username


def test_an_address_that_both_sides_have_verified_links(provider, browser_of, anna):
    vouch_for(anna)
    assert whoami(browser_of(provider.knows("a1", email="Anna@Example.com")))["id"] == anna.id


def test_an_account_that_nobody_has_claimed_links(provider, browser_of):
    imported = UserFactory(email="dora@example.com")
    assert whoami(browser_of(provider.knows("dora")))["id"] == imported.pk
    assert User.objects.get().email_verified


def test_an_address_that_was_only_typed_here_does_not(client, provider, anna, assert_refused):
    assert_refused(provider.log_in(client, provider.knows("anna")), ASK, "is not verified here")
    assert list(linking.unlinkable()) == [anna.user]
    vouch_for(anna)
    assert not linking.unlinkable()


def test_nor_one_that_somebody_without_a_password_may_have_typed(client, provider, assert_refused):
    UserFactory(email="dora@example.com", last_login=timezone.now())
    assert_refused(provider.log_in(client, provider.knows("dora")), ASK, "is not verified here")


@pytest.mark.parametrize("verified", [False, "false", None])
def test_nor_one_that_the_provider_has_not_verified(
    client, provider, anna, assert_refused, verified
):
    vouch_for(anna)
    response = provider.log_in(client, provider.knows("anna", email_verified=verified))
    assert_refused(response, VERIFY, "has not verified the address of anna@example.com")


def test_an_administrator_can_vouch_for_the_providers_addresses(
    provider, browser_of, anna, settings
):
    settings.TIDECHAT_OIDC_TRUST_EMAIL = True
    vouch_for(anna)
    assert whoami(browser_of(provider.knows("anna", email_verified=None)))["id"] == anna.id


def test_an_unverified_address_makes_no_account(client, provider, assert_refused):
    response = provider.log_in(client, provider.knows("dora", email_verified=False))
    assert_refused(response, VERIFY, "has not verified")
    assert not User.objects.exists()


def test_an_address_that_nothing_is_said_of_is_stored_as_unverified(provider, browser_of):
    browser_of(provider.knows("dora", email_verified=None))
    assert not User.objects.get(email="dora@example.com").email_verified


def test_an_address_with_other_accents_is_another_mailbox(provider, browser_of):
    imported = UserFactory(email="dora@exämple.com")
    assert whoami(browser_of(provider.knows("dora")))["id"] != imported.pk


def listed_for(admin):
    """Under Settings → Logging in: the unverified, those who share an address, and outsiders."""
    lists = logged_in(admin).get("/settings/logging-in").context["unlinkable"]
    return [[one.username for one in accounts] for _why, accounts in lists]


def test_a_shared_address_links_nobody_until_an_administrator_chooses(
    client, provider, browser_of, admin, assert_refused
):
    for name, address in {"d1": "dora@example.com", "d2": "Dora@example.com"}.items():
        UserFactory(username=name, email=address, verified_email=address)
    response = provider.log_in(client, provider.knows("dora"))
    assert_refused(response, "mark it as not verified", "dora@example.com: d1, d2")
    assert listed_for(admin) == [["root"], ["d1", "d2"], []]
    admin.delete("/site/users/d1/verified-email")
    assert listed_for(admin) == [["d1", "root"], [], []]
    assert whoami(browser_of("dora"))["username"] == "d2"


def test_those_whom_the_domains_keep_out_are_listed(provider, settings, admin):
    settings.TIDECHAT_OIDC_DOMAINS = ["example.com", "example.org"]
    for name, domain in {"a": "Example.com", "b": "example.org", "c": "sub.example.com"}.items():
        UserFactory(username=name, email=f"{name}@{domain}")
    assert listed_for(admin) == [["root"], [], ["c"]]
    assert [one.username for one in linking.unlinkable()] == ["c", "root"]


def test_a_reused_address_waits_for_an_administrator(
    client, provider, browser_of, admin, assert_refused
):
    leaver = browser_of(provider.knows("dora"))
    newcomer = provider.knows("d2", email="dora@example.com")
    assert_refused(provider.log_in(client, newcomer), ASK, "linked to somebody else")
    admin.delete("/site/users/dora/sso")
    assert "error" in whoami(leaver)
    assert whoami(browser_of(newcomer))["username"] == "dora"


def test_a_deactivated_account_stays_shut_and_a_deleted_one_is_gone(
    client, provider, browser_of, admin, assert_refused
):
    first = whoami(browser_of(provider.knows("dora")))["id"]
    admin.patch("/site/users/dora", {"is_active": False})
    assert_refused(provider.log_in(client, "dora"), "Ask an administrator", "is deactivated")
    admin.patch("/site/users/dora", {"is_active": True})
    assert browser_of("dora").post("/settings/security/delete").status_code == 302
    assert not SsoIdentity.objects.exists()
    assert whoami(browser_of("dora"))["id"] != first


def test_the_owner_links_any_address_after_a_recent_login(provider, browser_of, anna):
    client, subject = logged_in(anna), provider.knows("a1", email="a.berg@example.org")
    assert provider.log_in(client, subject).url == "/settings/security"
    assert whoami(browser_of(subject))["id"] == anna.id
    assert client.get("/login/sso").url == "/"


def test_a_borrowed_browser_links_nothing(provider, anna):
    client = age_login(logged_in(anna))
    assert client.get("/login/sso").url.startswith("/settings/security/confirm")


def test_the_owner_cannot_take_over_somebody_elses_link(provider, browser_of, anna):
    browser_of(provider.knows("dora"))
    client = logged_in(anna)
    assert "as somebody else" in provider.log_in(client, "dora").text
    assert whoami(client)["id"] == anna.id
    assert SsoIdentity.objects.get().user.username == "dora"


@pytest.mark.parametrize(
    ("claims", "advice"),
    [
        ({"email": "dora@EXAMPLE.com"}, None),
        ({"email": "dora@example.com.example.net"}, "Log in with your work account"),
        ({"email": "dora@sub.example.com"}, "Log in with your work account"),
        ({"email_verified": None}, VERIFY),
        ({"email": None}, VERIFY),
    ],
)
def test_allowed_domains(client, provider, settings, assert_refused, claims, advice):
    settings.TIDECHAT_OIDC_DOMAINS = ["example.org", "example.com"]
    response = provider.log_in(client, provider.knows("dora", **claims))
    if advice:
        assert_refused(response, advice, "was refused")
    else:
        assert whoami(client)["username"] == "dora"


@pytest.mark.parametrize("groups", [["sales", "staff"], ["/staff"], "staff"])
def test_allowed_groups(client, provider, browser_of, settings, assert_refused, groups):
    settings.TIDECHAT_OIDC_GROUPS = ["staff"]
    browser_of(provider.knows("dora", groups=groups))
    response = provider.log_in(client, provider.knows("dora", groups=["staffing"]))
    assert_refused(response, "not in a group", "but in: staffing")


def test_the_administrators_group_gives_and_takes_but_leaves_one(provider, browser_of, settings):
    settings.TIDECHAT_OIDC_ADMIN_GROUP, settings.TIDECHAT_OIDC_GROUPS_CLAIM = "it", "roles"
    assert browser_of(provider.knows("dora", roles=["it"])).get("/admin/").status_code == 200
    assert whoami(browser_of(provider.knows("dora")))["is_staff"]
    browser_of(provider.knows("egon", roles=["it"]))
    assert not whoami(browser_of("dora"))["is_staff"]


@pytest.mark.parametrize("by", ["link", "address"])
def test_an_invited_guest_stays_a_guest_even_in_the_administrators_group(
    client, provider, settings, admin, by
):
    settings.TIDECHAT_OIDC_ADMIN_GROUP = "it"
    invitation = invitations.create(admin.actor, email="dora@example.com" * (by == "address"))
    Invitation.objects.update(is_guest=True)
    page = client.get(invitation.get_absolute_url() if by == "link" else "/login")
    start = re.search(r'href="(/login/sso.*?)"', page.text)[1]
    provider.log_in(client, provider.knows("dora", groups=["it"]), start)
    assert (whoami(client)["guest"], whoami(client)["is_staff"]) == (True, False)


def test_with_google_a_company_is_its_workspace(provider, settings, monkeypatch, admin):
    monkeypatch.setattr(rules, "GOOGLE", provider.url)
    assert "access_type=offline" in Client().get("/login/sso").url
    assert "no account here" in provider.log_in(Client(), provider.knows("dora")).text
    invitations.create(admin.actor, email="dora@example.com")
    assert provider.log_in(Client(), "dora").url == "/"
    assert not Invitation.objects.exists()
    settings.TIDECHAT_OIDC_DOMAINS = ["example.com"]
    assert provider.log_in(Client(), provider.knows("egon")).status_code == 403
    assert provider.log_in(Client(), provider.knows("egon", hd="example.com")).url == "/"


def test_a_claim_link_lapses_when_its_owner_comes_in_this_way(provider, browser_of):
    imported = UserFactory(username="dora", email="dora@example.com")
    User.objects.filter(pk=imported.pk).update(password="!unusable", last_login=None)
    link = passwords.link_path(User.objects.get(pk=imported.pk))
    assert Client().get(link).status_code == 200
    assert whoami(browser_of(provider.knows("dora", email="dora@example.com")))["id"] == imported.pk
    assert Client().get(link).status_code == 404
