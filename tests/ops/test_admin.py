import pytest

from chat.factories import UserFactory
from chat.storage.client import redis
from ops.stores import pairing

pytestmark = pytest.mark.usefixtures("paired")
WARNING = "There is no backup from the last two days"


@pytest.fixture
def admin(client):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    return client


def test_admin_warns_until_there_is_a_backup(admin, command, tmp_path):
    assert WARNING in admin.get("/admin/").text
    command("backup", tmp_path)
    assert WARNING not in admin.get("/admin/").text


def test_admin_warns_of_a_redis_that_was_emptied_under_it(admin):
    redis().delete(pairing.KEY)
    assert "Redis is empty" in admin.get("/admin/").text


def test_the_health_page_is_for_administrators(admin):
    assert "Redis evicts nothing" in admin.get("/admin/ops/installation/").text
    admin.force_login(UserFactory())
    assert admin.get("/admin/ops/installation/").status_code == 302
