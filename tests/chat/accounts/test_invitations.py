from datetime import timedelta

import pytest
from django.utils import timezone

from chat.models import Invitation, User
from tests.chat.accounts.conftest import PASSWORD
from tests.chat.accounts.test_signup import sign_up


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.TIDECHAT_SIGNUP = "invite"


@pytest.mark.parametrize(("reusable", "second"), [(False, 403), (True, 200)])
def test_an_invitation_admits_one_person_or_many(client, admin, reusable, second):
    secret = admin.post("/site/invitations", {"reusable": reusable})["invitation"]
    assert sign_up(client, "one", invitation=secret).status_code == 200
    assert sign_up(client, "two", invitation=secret).status_code == second


def test_a_refused_name_does_not_use_it_up(client, admin):
    secret = admin.post("/site/invitations", {})["invitation"]
    assert sign_up(client, "root", invitation=secret).status_code == 409
    assert sign_up(client, invitation=secret).status_code == 200


@pytest.mark.parametrize(
    "end",
    [
        lambda admin, made: admin.delete(f"/site/invitations/{made['id']}"),
        lambda admin, made: Invitation.objects.update(expires_at=timezone.now() - timedelta(1)),
        lambda admin, made: User.objects.update(is_staff=False),
    ],
    ids=["revoked", "expired", "its maker lost their rights"],
)
def test_an_invitation_ends(client, admin, end):
    made = admin.post("/site/invitations", {})
    assert admin.get("/site/invitations")["invitations"] == [made]
    end(admin, made)
    refusal = sign_up(client, invitation=made["invitation"]).json()["error"]
    assert refusal["code"] == "bad_invitation"


def test_a_mailed_invitation_brings_its_address_along(client, admin, outbox):
    url = admin.post("/site/invitations", {"email": "boris@example.com"})["url"]
    assert url.startswith("https://chat.example.com/signup?")
    assert outbox[0].to == ["boris@example.com"] and url in outbox[0].body
    client.post(url, {"username": "boris", "password": PASSWORD})
    assert client.get("/api/v1/me").json()["email"] == "boris@example.com"
