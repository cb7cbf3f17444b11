import re
import time

import pytest
from django.test import Client

from chat.accounts import mail, verification
from chat.accounts.sso import linking
from chat.factories import UserFactory
from chat.models import User
from tests.chat.accounts.conftest import PASSWORD, logged_in, with_password
from tests.people import Caller
from tests.trail import Trail


def set_email(caller, address):
    caller.put("/me/email", {"email": address, "current_password": PASSWORD})


def link_in(email):
    return re.search(r"https://chat.example.com(\S+)", email.body)[1]


def opened(caller, link):
    return logged_in(caller).get(link, follow=True).text


def state(caller):
    """Whether the address is verified, and whether it gets news."""
    user = User.objects.get(username=getattr(caller, "username", caller))
    assert mail.notice_readers().filter(pk=user.pk).exists() == user.gets_notices
    assert (User.with_verified_email(user.email.upper()) == [user]) == user.email_verified
    return user.email_verified, user.gets_notices


def sign_up(email, invitation=""):
    form = {"username": "dora", "password": PASSWORD, "email": email}
    assert Client().post(f"/signup?invitation={invitation}", form).status_code == 302


def test_a_new_address_gets_news_once_its_link_is_opened(anna, outbox):
    set_email(anna, "new@example.com")
    [email] = outbox
    assert email.to == ["new@example.com"] and state(anna) == (False, False)
    assert not mail.wants_notices(User.objects.get(pk=anna.id))

    trail = Trail()
    for _ in range(2):
        assert "Your email address is verified." in opened(anna, link_in(email))
    assert state(anna) == (True, True) and anna.get("/me")["email_verified"]
    assert trail.news("account") == [("anna", "Verified the email address", "anna")]
    anna.post("/me/email/verification", status=409)


def test_a_stored_address_keeps_its_mail_also_while_it_is_being_verified(anna, outbox):
    set_email(anna, "Anna@example.com")
    assert outbox == []
    anna.post("/me/email/verification")
    assert state(anna) == (False, True)
    opened(anna, link_in(outbox[0]))
    assert state(anna) == (True, True)


def test_the_owner_of_a_mailbox_cannot_verify_it_for_somebody_else(anna, outbox):
    boris = with_password(Caller("boris"))
    set_email(anna, "boris@example.com")
    link = link_in(outbox[0])
    assert Client().get(link).url.startswith("/login?next=")
    assert "for another account" in opened(boris, link)
    assert state(anna) == (False, False)


def test_a_link_is_for_one_address_and_three_days(anna, outbox, monkeypatch):
    set_email(anna, "mine@example.com")
    set_email(anna, "boss@example.com")
    assert "changed since" in opened(anna, link_in(outbox[0]))
    assert "incomplete" in opened(anna, link_in(outbox[1])[:-3])
    earlier = time.time() - verification.LINK_LIFETIME.total_seconds() - 2
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: earlier)
        old = verification.link_path(User.objects.get(pk=anna.id))
    assert "has expired" in opened(anna, old)
    assert state(anna) == (False, False)


def test_no_change_of_address_carries_the_proof_over(anna, admin):
    admin.put("/site/users/anna/verified-email", {"email": "anna@example.com"})
    User.objects.filter(pk=anna.id).update(email="anna@exámple.com")
    assert not state(anna)[0]
    assert User.with_verified_email("anna@example.com") == []


def test_an_address_is_saved_although_the_mail_server_is_down(anna, outbox, monkeypatch):
    def fail(*_args):
        raise mail.MailFailed("The email could not be sent.")

    monkeypatch.setattr(mail, "send", fail)
    form = {"do": "email", "email": "new@example.com", "current_password": PASSWORD}
    page = logged_in(anna).post("/settings/security", form, follow=True).text
    assert "new@example.com" in page and "Email me a link" in page
    anna.post("/me/email/verification", status=503)


@pytest.mark.usefixtures("limits")
def test_a_mailbox_cannot_be_flooded_from_several_accounts(anna, admin, outbox):
    for caller in (anna, admin) * 4:
        set_email(caller, "victim@example.com")
    assert len(outbox) == 5
    anna.post("/me/email/verification", status=429)


def test_without_a_mail_server_an_administrator_vouches(anna, admin):
    set_email(anna, "new@example.com")
    assert state(anna) == (False, True)
    assert anna.post("/me/email/verification", status=400)["error"]["code"] == "no_email"
    assert "An administrator can vouch" in opened(anna, "/settings/security")

    path, trail = "/site/users/anna/verified-email", Trail()
    admin.put(path, {"email": "anna@example.com"}, 409)
    admin.put(path, {"email": " New@example.com"})
    assert state(anna) == (True, True)
    admin.delete(path)
    assert state(anna) == (False, False)
    assert [what for _by, what, _target in trail.news()] == [
        "Vouched for the email address",
        "Marked the email address as not verified",
    ]


@pytest.mark.parametrize(
    ("typed", "is_vouched"), [("", True), ("Dora@example.com", True), ("boss@example.com", False)]
)
def test_an_invitation_vouches_for_its_own_address_only(admin, outbox, typed, is_vouched):
    sign_up(typed, admin.post("/site/invitations", {"email": "dora@example.com"})["invitation"])
    assert state("dora") == (is_vouched, is_vouched)
    assert len(outbox) == (1 if is_vouched else 2)


def test_single_sign_on_no_longer_finds_an_unclaimed_account_whose_address_is_in_doubt(admin):
    user = UserFactory(username="dora", email="d@example.com", verified_email="d@example.com")
    user.set_unusable_password()
    user.save()
    assert user not in linking.unlinkable()
    admin.delete("/site/users/dora/verified-email")
    assert user in linking.unlinkable()


def test_signing_up_sends_the_link(outbox):
    sign_up("dora@example.com")
    assert state("dora") == (False, False) and "/settings/email/verify/" in outbox[0].body


def test_django_admin_vouches_for_what_is_entered_there_and_not_for_what_is_left(anna, admin):
    staff, path = logged_in(admin), f"/admin/chat/user/{anna.id}/change/"
    form = {"username": "anna", "is_active": "on", "display_name": "Anna"}
    staff.post(path, form | {"email": "anna@example.com"})
    assert state(anna) == (False, True)
    staff.post(path, form | {"email": "anna@corp.example"})
    assert state(anna) == (True, True)


def test_nothing_stays_of_a_deleted_accounts_addresses(anna, admin, outbox):
    admin.put("/site/users/anna/verified-email", {"email": "anna@example.com"})
    set_email(anna, "next@example.com")
    anna.post("/me/erase", {"current_password": PASSWORD})
    assert "example.com" not in str(User.objects.values().get(pk=anna.id))
