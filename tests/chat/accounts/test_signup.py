import pytest

from chat.factories import ChatFactory
from chat.models import User
from chat.storage import keys
from chat.storage.client import redis
from tests.chat.accounts.conftest import PASSWORD


def sign_up(client, username="boris", password=PASSWORD, **more):
    body = {"username": username, "password": password, **more}
    return client.post("/api/v1/users", body, content_type="application/json")


def test_a_new_user_has_a_token_and_is_in_the_open_default_channels(client):
    ChatFactory(title="general", is_default=True)
    ChatFactory(is_default=True, private=True)
    ChatFactory(is_default=True, archived=True)
    ChatFactory()
    headers = {"Authorization": f"Bearer {sign_up(client, 'Борис').json()['token']}"}
    chats = client.get("/api/v1/chats", headers=headers).json()["chats"]
    assert [chat["title"] for chat in chats] == ["general"]
    assert User.objects.get().password.startswith("argon2$argon2id$")


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"username": "ANNA"}, 409, "taken"),
        ({"username": "channel"}, 400, "reserved"),
        ({"username": ""}, 400, "username"),
        ({"username": "x" * 65}, 400, "64"),
        ({"password": "seven77"}, 400, "8 characters"),
        ({"password": "12345678"}, 400, "too common"),
        ({"password": "x" * 1025}, 400, "1024"),
    ],
)
def test_a_refusal_names_its_cause(client, anna, fields, status, cause):
    response = sign_up(client, **fields)
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


def test_by_invitation_only_an_administrator_needs_none(client, settings, anna, admin):
    settings.TIDECHAT_SIGNUP = "invite"
    assert sign_up(client).json()["error"]["code"] == "invitation_required"
    assert client.post("/signup", {"username": "boris", "password": PASSWORD}).status_code == 403
    assert sign_up(anna.client).status_code == 403
    assert sign_up(admin.client).status_code == 200
    assert admin.get("/site/audit")["entries"][0]["target"] == "boris"


def test_one_address_cannot_sign_up_without_end(client, limits):
    redis().set(keys.rate("signup", "127.0.0.1"), 199, ex=3600)
    assert [sign_up(client, name).status_code for name in ("one", "two")] == [200, 429]
