import pytest

from vk_pipeline.vk import hosts
from vk_pipeline.vk.hosts import DOMAINS


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://sun9-1.userapi.com/a.jpg?size=1", True),
        ("https://VK.com:443/doc1_2", True),
        ("http://vk.com/doc1_2", False),
        ("https://vk.com:8443/", False),
        ("https://notvk.com/", False),
        ("https://vk.com.example/", False),
        ("https://vk.com@files.example/", False),
        ("https://files.example\\@vk.com/", False),
        ("https://files.example/.vk.com", False),
        ("https://xn--/\ud83d", False),
        ("/a.jpg", False),
        ("", False),
    ],
)
def test_only_vks_own_hosts_count(monkeypatch, address, expected):
    monkeypatch.setattr(hosts, "DOMAINS", DOMAINS)
    assert hosts.is_vk(address) is expected
