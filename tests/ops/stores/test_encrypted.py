"""Stored secrets through a change of key, and through a move to another machine."""

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test import Client

from chat.factories import ChatFactory, UserFactory
from chat.models.encrypted import CannotDecrypt
from ops.doctor.data import secrets
from tests.trail import Trail
from vk_pipeline.models import Community

pytestmark = pytest.mark.usefixtures("paired")


@pytest.fixture
def community():
    fields = {"token": "vk1.token", "secret": "тайна", "source": "callback", "confirmation": "a1"}
    return Community.objects.create(group_id=1, chat=ChatFactory(), **fields)


@pytest.fixture
def key_file(settings):
    path = settings.DATA_DIR / "secret_key"
    generated = path.read_text()
    yield path
    path.write_text(generated)


def stored():
    with connection.cursor() as cursor:
        cursor.execute("SELECT token, secret FROM vk_pipeline_community")
        return cursor.fetchone()


def opened():
    community = Community.objects.get()
    return community.token, community.secret


def test_mysql_never_sees_the_text(community):
    assert opened() == ("vk1.token", "тайна") and "vk1" not in stored()[0]
    Community.objects.update(token="vk2.token", secret="")
    assert opened() == ("vk2.token", "") and "vk2" not in stored()[0]


def test_a_lost_key_is_named_and_destroys_nothing(community, settings, command):
    right, before = settings.SECRET_KEY, stored()
    settings.SECRET_KEY = "another key"
    with pytest.raises(CannotDecrypt, match=r"VK community, access token.*TIDECHAT_OLD_SECRET_KEY"):
        opened()
    Community.objects.get().save()
    with pytest.raises(CommandError, match="1 of “VK community: access token”"):
        command("reencrypt_secrets")
    assert secrets().level == "error" and stored() == before
    event = {"type": "message_new", "group_id": 1, "secret": ""}
    assert Client().post("/vk/callback", event, "application/json").status_code == 503

    settings.SECRET_KEY = right
    assert opened() == ("vk1.token", "тайна")


def test_after_a_lost_key_an_administrator_enters_them_anew(community, settings, client):
    settings.SECRET_KEY = "another key"
    client.force_login(UserFactory(username="root", is_staff=True, is_superuser=True))
    path = f"/admin/vk_pipeline/community/{community.pk}/change/"
    form = {"group_id": 1, "chat": community.chat_id, "source": "callback", "confirmation": "a1"}
    assert client.get(path).status_code == 200
    assert client.post(path, form).context["adminform"].form.errors.keys() == {"token", "secret"}

    trail = Trail()
    client.post(path, form | {"token": "vk3.token", "secret": "new"})
    assert opened() == ("vk3.token", "new")
    assert "access token" in trail.news()[0][1]


def test_rotating_the_key(community, settings, command):
    settings.TIDECHAT_OLD_SECRET_KEYS, settings.SECRET_KEY = [settings.SECRET_KEY], "a new key"
    assert opened() == ("vk1.token", "тайна") and secrets().level == "warning"
    assert command("reencrypt_secrets") == {"reencrypted": 2, "unreadable": 0}
    settings.TIDECHAT_OLD_SECRET_KEYS = []
    assert opened() == ("vk1.token", "тайна") and secrets().level == "ok"


def test_setting_a_key_by_hand_leaves_the_generated_one_for_reading(community, commands):
    code = "from vk_pipeline.models import *; print(Community.objects.get().token)"
    assert commands.python(code, {"SECRET_KEY": "set for several machines"}) == "vk1.token"


@pytest.mark.parametrize("is_set_by_hand", [False, True])
def test_a_backup_opens_on_a_machine_with_another_key(
    community, settings, command, tmp_path, lose_everything, key_file, is_set_by_hand
):
    command("backup", tmp_path / "chat.zip")
    lose_everything()
    settings.SECRET_KEY = "the new machine's"
    key_file.unlink() if is_set_by_hand else key_file.write_text(settings.SECRET_KEY)
    assert command("restore", tmp_path / "chat.zip")["unreadable_secrets"] == 0
    if not is_set_by_hand:
        settings.SECRET_KEY = key_file.read_text()
    assert opened() == ("vk1.token", "тайна")


def test_a_backup_keeps_the_generated_key_while_secrets_need_it(
    community, settings, command, tmp_path, lose_everything, key_file
):
    settings.TIDECHAT_OLD_SECRET_KEYS, settings.SECRET_KEY = [settings.SECRET_KEY], "by hand"
    command("backup", tmp_path / "before.zip")
    command("reencrypt_secrets")
    command("backup", tmp_path / "after.zip")
    settings.TIDECHAT_OLD_SECRET_KEYS, settings.SECRET_KEY = [], "the new machine's"
    for name, unreadable in [("before.zip", 0), ("after.zip", 2)]:
        lose_everything()
        key_file.unlink()
        assert command("restore", tmp_path / name)["unreadable_secrets"] == unreadable
