import pytest
from django.core.exceptions import ImproperlyConfigured

from config.address import public_origin, push_origins


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Chat.Example.com:443/ ", "https://chat.example.com"),
        ("http://192.0.2.1:8080", "http://192.0.2.1:8080"),
        ("https://чат.example", "https://xn--80a0bn.example"),
    ],
)
def test_an_address_is_spelled_as_browsers_do(typed, origin):
    assert public_origin(typed) == origin


@pytest.mark.parametrize("typed", ["chat.example.com", "https://example.com/chat", "ftp://x"])
def test_what_cannot_be_the_sites_address_is_named(typed):
    with pytest.raises(ImproperlyConfigured, match="TIDECHAT_PUBLIC_URL must look like"):
        public_origin(typed)


def test_push_origins_are_read_as_people_type_them():
    typed = "HTTPS://Push.Example:443/, http://127.0.0.1:9000 ,https://*.push.test,"
    assert push_origins(typed) == [
        "https://push.example",
        "http://127.0.0.1:9000",
        "https://*.push.test",
    ]
    assert push_origins("None") == []


@pytest.mark.parametrize("typed", ["push.example", "https://push.example/send", "https://*", "*"])
def test_what_cannot_be_a_push_origin_is_named(typed):
    with pytest.raises(ImproperlyConfigured, match="TIDECHAT_PUSH_ORIGINS"):
        push_origins(typed)
