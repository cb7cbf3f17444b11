import pytest
from django import forms
from django.test import Client

from chat.accounts import setup
from chat.factories import UserFactory
from chat.models import User
from tests.chat.accounts.conftest import PASSWORD, is_logged_in, logged_in


@pytest.mark.parametrize("typed", ["anna", "ANNA", " Anna ", "@anna"])
def test_the_name_is_taken_as_people_type_it(client, anna, typed):
    assert client.post("/login", {"username": typed, "password": PASSWORD}).url == "/"
    assert client.get("/api/v1/me").json()["username"] == "anna"


@pytest.mark.parametrize("name", ["anna", "nobody"])
def test_a_wrong_password_and_an_unknown_name_read_alike(client, anna, name):
    response = client.post("/login", {"username": name, "password": "wrong"})
    assert "The username or the password is wrong." in response.text
    assert not is_logged_in(client)


def test_a_wrong_password_points_to_single_sign_on_where_there_is_one(client, settings):
    typed, advice = {"username": "anna", "password": "wrong"}, "account, use single sign-on"
    assert advice not in client.post("/login", typed).text
    settings.TIDECHAT_OIDC_ISSUER = "https://id.example.com"
    assert advice in client.post("/login", typed).text


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/chats/7?at=3", "/chats/7?at=3"),
        ("//example.com", "/"),
        ("/\\example.com", "/"),
        ("https://example.com", "/"),
        ("logout", "/"),
    ],
)
def test_a_login_leads_only_to_this_site(client, anna, wanted, reached):
    data = {"username": "anna", "password": PASSWORD}
    assert client.post("/login", data, query_params={"next": wanted}).url == reached


def test_logging_out_takes_a_post_and_voids_the_cookie(anna):
    client, copy = logged_in(anna), Client()
    copy.cookies["sessionid"] = client.cookies["sessionid"].value
    assert client.get("/logout").status_code == 405
    assert is_logged_in(copy)
    assert "You are logged out." in client.post("/logout", follow=True).text
    assert not is_logged_in(copy)


@pytest.mark.parametrize(
    ("username", "password", "field", "text"),
    [
        ("ANNA", PASSWORD, "username", "taken"),
        ("a b", PASSWORD, "username", "letters, digits"),
        ("boris", "x7!", "password", "too short"),
        ("boris", "password", "password", "too common"),
    ],
)
def test_sign_up_says_what_is_wrong_where(client, anna, username, password, field, text):
    response = client.post("/signup", {"username": username, "password": password})
    assert text in response.context["form"].errors[field][0]
    assert User.objects.count() == 1


def test_the_set_up_link_makes_one_administrator(client, monkeypatch):
    saved = []

    class Question(forms.Form):
        answer = forms.IntegerField()

        def save(self, administrator):
            saved.append((administrator.username, self.cleaned_data["answer"]))

    monkeypatch.setattr(setup, "extra_forms", [Question])
    path, account = setup.pending_setup_path(), {"username": "root", "password": PASSWORD}
    assert client.post("/setup/guess", account | {"answer": 1}).status_code == 404
    assert client.post(path, account).status_code == 200
    assert not User.objects.exists()

    assert client.post(path, account | {"answer": 42}).url == "/"
    assert saved == [("root", 42)]
    assert client.get("/admin/").status_code == 200
    assert [chat["title"] for chat in client.get("/api/v1/chats").json()["chats"]] == ["general"]
    assert setup.pending_setup_path() is None
    assert Client().post(path, account | {"username": "other", "answer": 1}).status_code == 404


def set_up(client, **typed):
    return client.post(setup.pending_setup_path(), {"password": PASSWORD} | typed)


@pytest.fixture
def imported(monkeypatch):
    monkeypatch.setattr(setup, "extra_forms", [])
    return UserFactory(username="dora.o", email="Dora@example.com", display_name="Dora Ösel")


@pytest.mark.parametrize(
    ("username", "email", "called"),
    [
        ("Dora.O", "", "dora.o"),
        ("dora.o", "dora@example.com", "dora.o"),
        ("dora", "dora@example.com", "dora"),
    ],
)
def test_after_an_import_the_administrator_takes_their_own_account(
    client, imported, username, email, called
):
    refused = set_up(client, username=username, email=email)
    assert "Dora Ösel (@dora.o) was imported with this" in refused.text
    assert setup.is_pending()

    assert set_up(client, username=username, email=email, imported="on").url == "/"
    user = User.objects.get()
    assert (user.pk, user.username, user.email) == (imported.pk, called, "Dora@example.com")
    assert user.is_superuser and user.email_verified
    assert logged_in(user).get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ({"username": "egon"}, "Nobody was imported"),
        ({"username": "anna"}, "Nobody was imported"),
        ({"username": "visitor"}, "Nobody was imported"),
        ({"username": "egon", "email": "dora@exämple.com"}, "Nobody was imported"),
        ({"username": "dora.o", "email": "egon@example.com"}, "with another address"),
        ({"username": "anna", "email": "dora@example.com"}, "taken"),
        ({"username": "dora.o", "password": "password"}, "too common"),
    ],
)
def test_and_nobody_elses(client, imported, anna, typed, text):
    UserFactory(username="visitor", is_guest=True)
    assert text in set_up(client, imported="on", **typed).text
    assert setup.is_pending()


def test_an_administrator_who_was_not_imported_gets_a_new_account(client, imported):
    UserFactory(email="")
    assert set_up(client, username="root").url == "/"
    assert User.objects.get(is_staff=True).username == "root"
