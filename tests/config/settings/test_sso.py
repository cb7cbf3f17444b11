import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.fixture
def read(monkeypatch, settings):
    def read(**values):
        given = {"ISSUER": "https://id.example.com", "CLIENT_ID": "chat", "CLIENT_SECRET": "$x"}
        for name, value in (given | values).items():
            monkeypatch.setenv(f"TIDECHAT_OIDC_{name}", value)
        found = runpy.run_path(settings.BASE_DIR / "config/settings/sso.py")
        return {name.removeprefix("TIDECHAT_OIDC_"): value for name, value in found.items()}

    return read


@pytest.mark.parametrize("ending", ["", "/", " ", "/.well-known/openid-configuration"])
@pytest.mark.parametrize("issuer", ["https://id.example.com/realms/Staff", "http://localhost:9400"])
def test_the_issuer_as_people_paste_it(read, issuer, ending):
    assert read(ISSUER=issuer + ending)["ISSUER"] == issuer


def test_lists_as_people_type_them(read):
    found = read(DOMAINS="@Example.com, example.org,", GROUPS="Chat Users, it")
    assert found["DOMAINS"] == ["example.com", "example.org"]
    assert found["GROUPS"] == ["Chat Users", "it"]
    assert found["CLIENT_SECRET"] == "$x"
    found = read(GROUPS="Chat\xa0Users", ADMIN_GROUP="Chat\xa0Admins")
    assert (found["GROUPS"], found["ADMIN_GROUP"]) == (["Chat Users"], "Chat Admins")


@pytest.mark.parametrize("between", [" ", ";", "; ", " , "])
def test_domains_with_anything_between(read, between):
    assert read(DOMAINS=f"example.com{between}пример.рф")["DOMAINS"] == ["example.com", "пример.рф"]


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"ISSUER": "id.example.com"}, "ISSUER must look like"),
        ({"ISSUER": "http://id.example.com"}, "http only on this machine"),
        ({"DOMAIN": "example.com"}, "OIDC_DOMAIN is not a setting.*OIDC_DOMAINS"),
        ({"ALLOWED_GROUPS": "staff"}, "ALLOWED_GROUPS is not a setting.*OIDC_GROUPS"),
        ({"DOMAINS": "*.example.com"}, "whole domains"),
        ({"DOMAINS": "https://example.com"}, "not 'https://example.com'"),
        ({"DOMAINS": '["example.com"]'}, "whole domains"),
        ({"CLIENT_SECRET": ""}, "needs TIDECHAT_OIDC_CLIENT_SECRET"),
        ({"ISSUER": "", "CLIENT_ID": "", "CLIENT_SECRET": "", "ONLY": "true"}, "needs .*ISSUER"),
    ],
)
def test_what_cannot_work_stops_the_start(read, values, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        read(**values)
