"""Somebody who is disabled at the provider loses their logins."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.test import Client

from chat.accounts import login_links, passwords
from chat.accounts.sso import recheck
from chat.models import SsoIdentity
from ops.serving.jobs import jobs
from tests.chat.accounts.conftest import PASSWORD, age_login, is_logged_in, logged_in
from tests.chat.accounts.sso.conftest import whoami
from tests.fixtures.waiting import free_port


def later(**time):
    SsoIdentity.objects.update(confirmed_at=F("confirmed_at") - timedelta(**time))
    return +recheck.run()


def by_shell(user):
    client = Client()
    assert client.post(login_links.path_for(user)).url == "/"
    return client


def test_only_the_disabled_person_is_logged_out(provider, browser_of, admin):
    dora, egon = (browser_of(provider.knows(name)) for name in ("dora", "egon"))
    unlinked = logged_in(admin)
    provider.disables("dora")
    assert later(minutes=10) == {"confirmed": 1, "refused": 1, "logged_out": 1}
    assert [is_logged_in(one) for one in (dora, egon, unlinked)] == [False, True, True]
    listed = unlinked.get("/settings/logging-in").context["lapsed"]
    assert [link.user.username for link in listed] == ["dora"]
    assert later(minutes=1) == {}
    assert later(minutes=10) == {"confirmed": 1}


def test_serve_asks_often_enough_for_the_stated_fifteen_minutes(provider):
    (job,) = (one for one in jobs() if "check_sso" in one.args)
    assert timedelta(seconds=job.every) + recheck.ASK_AFTER < timedelta(minutes=15)


def test_no_other_way_lets_them_back_in_until_the_provider_does(client, provider, anna):
    provider.log_in(linked := logged_in(anna), provider.knows("anna"))
    by_password = logged_in(anna)
    provider.disables("anna")
    later(minutes=10)
    assert not (is_logged_in(linked) or is_logged_in(by_password))
    refusals = [
        client.post("/login", {"username": "anna", "password": PASSWORD}),
        client.post(passwords.link_path(anna.user), {"password": "spring tide at dusk"}),
    ]
    assert all("Use single sign-on this time" in one.text for one in refusals)
    assert not is_logged_in(client)
    provider.log_in(client, "anna")
    assert is_logged_in(logged_in(anna))


def test_groups_are_followed_between_logins(provider, browser_of, settings, admin):
    settings.TIDECHAT_OIDC_GROUPS, settings.TIDECHAT_OIDC_ADMIN_GROUP = ["staff"], "it"
    client = browser_of(provider.knows("dora", groups=["it"]))
    provider.knows("dora", groups=["staff"])
    later(minutes=10)
    assert not whoami(client)["is_staff"]
    provider.knows("dora", groups=[])
    later(minutes=10)
    assert not is_logged_in(client)


def test_an_outage_logs_nobody_out_for_twelve_hours(provider, browser_of, settings):
    client = browser_of(provider.knows("dora"))
    settings.TIDECHAT_OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    SsoIdentity.objects.update(issuer=settings.TIDECHAT_OIDC_ISSUER)
    assert later(hours=11) == {"unanswered": 1}
    assert is_logged_in(client)
    with pytest.raises(CommandError, match="doctor"):
        call_command("check_sso", stdout=StringIO())
    later(hours=1)
    assert not is_logged_in(client)


def test_without_a_refresh_token_a_login_lasts_twelve_hours(provider, browser_of):
    client = browser_of(provider.knows("dora"))
    SsoIdentity.objects.update(refresh_token="")
    assert later(hours=11) == {}
    assert later(hours=1) == {"logged_out": 1}
    assert not is_logged_in(client)


def test_the_refresh_token_is_encrypted(provider, browser_of):
    browser_of(provider.knows("dora"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT refresh_token FROM chat_ssoidentity")
        assert SsoIdentity.objects.get().refresh_token not in cursor.fetchone()[0]


def test_single_sign_on_only_ends_other_logins_but_spares_the_shells(
    provider, settings, anna, admin
):
    earlier, rescue = logged_in(anna), by_shell(admin.user)
    settings.TIDECHAT_OIDC_ONLY = True
    call_command("check_sso", "--json", stdout=(out := StringIO()))
    assert json.loads(out.getvalue())["logged_out"] == 1
    assert is_logged_in(rescue) and not is_logged_in(earlier)
    age_login(rescue, hours=12)
    recheck.run()
    assert not is_logged_in(rescue)
