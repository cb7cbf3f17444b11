import pytest

from chat.errors import Invalid
from vk_pipeline.broker import address


@pytest.mark.parametrize(
    ("amqp", "management", "root", "login", "virtual_host"),
    [
        ("amqp://localhost", "", "http://localhost:15672", ("guest", "guest"), "/"),
        ("amqp://a:p%40ss@localhost:5673/%2F", "", "http://localhost:15672", ("a", "p@ss"), "/"),
        ("amqps://a:b@[::1]/chat", "", "https://[::1]:15671", ("a", "b"), "chat"),
        ("amqp://a:b@localhost/", "http://localhost/mq/", "http://localhost/mq", ("a", "b"), "/"),
        ("amqp://a:b@localhost/", "http://c:d@localhost:1", "http://localhost:1", ("c", "d"), "/"),
    ],
)
def test_the_management_api_follows_amqp_url(settings, amqp, management, root, login, virtual_host):
    settings.AMQP_URL, settings.AMQP_MANAGEMENT_URL = amqp, management
    found = address.find()
    assert (found.management_root, found.management_login) == (root, login)
    assert found.virtual_host == virtual_host


@pytest.mark.parametrize("url", ["localhost:5672", "http://localhost", "amqp://"])
def test_a_wrong_amqp_url_is_named(settings, url):
    settings.AMQP_URL = url
    with pytest.raises(Invalid, match="AMQP_URL"):
        address.find()
