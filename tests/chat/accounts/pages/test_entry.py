import pytest
from django import forms
from django.test import Client

from chat.accounts import setup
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
