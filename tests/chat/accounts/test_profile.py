from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.chat.accounts.conftest import PASSWORD


def picture(size=(900, 900)):
    content = BytesIO()
    Image.new("RGB", size, "teal").save(content, "PNG")
    return content.getvalue()


def upload(caller, content):
    return caller.client.post("/api/v1/me/avatar", {"file": SimpleUploadedFile("me.png", content)})


def test_a_new_name_shows_on_old_messages(anna, chat):
    anna.say(chat, "hello")
    anna.patch("/me", {"display_name": "  Анна \n 🌊 "})
    assert anna.read(chat)["messages"][-1]["author_name"] == "Анна 🌊"
    assert "80" in anna.patch("/me", {"display_name": "x" * 81}, 400)["error"]["message"]
    assert anna.patch("/me", {"display_name": ""})["name"] == "anna"


def test_an_address_takes_the_password(anna):
    anna.put("/me/email", {"email": "new@example.com", "current_password": "guess"}, 403)
    anna.put("/me/email", {"email": "not an address", "current_password": PASSWORD}, 400)
    anna.put("/me/email", {"email": " new@example.com ", "current_password": PASSWORD})
    assert anna.get("/me")["email"] == "new@example.com"


def test_an_avatar_is_a_small_copy_that_replaces_the_last(anna, boris):
    first, second = (upload(anna, picture()).json()["avatar"] for _ in range(2))
    assert boris.client.get(first).status_code == 404
    served = Image.open(BytesIO(boris.client.get(second).getvalue()))
    assert (served.format, served.size) == ("WEBP", (256, 256))
    assert anna.delete("/me/avatar")["avatar"] is None
    assert default_storage.listdir("avatars") == ([], [])


@pytest.mark.parametrize("content", [b"", b"<svg onload='alert(1)'/>", picture()[:200]])
def test_what_is_no_picture_leaves_the_avatar_alone(anna, content):
    kept = upload(anna, picture()).json()["avatar"]
    assert upload(anna, content).json()["error"]["code"] == "not_a_picture"
    assert anna.get("/me")["avatar"] == kept
