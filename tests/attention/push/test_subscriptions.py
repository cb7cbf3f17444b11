from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from attention.models import PushKey, Subscription
from attention.push import subscriptions
from chat.accounts import logins
from chat.models import User
from tests.push_service import Device, encoded


def deactivate(caller):
    user = User.objects.get(pk=caller.id)
    user.is_active = False
    user.save()


@pytest.mark.parametrize(
    "end",
    [
        lambda anna, browser: browser.post("/logout"),
        lambda anna, browser: logins.end_all(anna.id),
        lambda anna, browser: cache.clear(),
    ],
    ids=["logged out", "revoked", "expired"],
)
def test_it_ends_with_its_login(anna, boris, direct, service, phone, notify, end):
    browser, laptop = Client(), service.device(phone.site_key)
    browser.force_login(anna.user)
    assert browser.post("/api/v1/me/push", laptop.json, "application/json").status_code == 200
    boris.say(direct, "before")
    notify()
    end(anna, browser)
    boris.say(direct, "after")
    notify()
    assert (laptop.seqs, phone.seqs) == ([1], [1, 2])
    assert [one.pk for one in Subscription.objects.all()] == [phone.id]


@pytest.mark.parametrize(
    "end",
    [
        lambda anna, phone: anna.user.tokens.all().delete(),
        lambda anna, phone: anna.user.tokens.update(expires_at=timezone.now() - timedelta(1)),
        lambda anna, phone: anna.delete(f"/me/push/{phone.id}"),
        lambda anna, phone: deactivate(anna),
        lambda anna, phone: PushKey.objects.all().delete(),
    ],
    ids=["revoked", "expired", "removed", "deactivated", "new site key"],
)
def test_it_ends_with_its_token(anna, boris, chat, phone, notify, end):
    boris.say(chat, "@anna")
    end(anna, phone)
    notify()
    assert phone.requests == 0


def test_a_service_that_is_no_longer_listed_is_not_called(
    anna, boris, direct, phone, notify, settings
):
    settings.TIDECHAT_PUSH_ORIGINS = []
    boris.say(direct, "hello")
    notify()
    assert phone.requests == 0
    assert "no longer uses" in anna.get("/me/push")["devices"][0]["problem"]


def test_subscribing_again_is_the_same_device_and_the_oldest_makes_room(
    anna, service, phone, monkeypatch
):
    monkeypatch.setattr(subscriptions, "MOST", 2)
    assert anna.post("/me/push", phone.json)["id"] == phone.id
    second, third = service.subscribe(anna), service.subscribe(anna)
    assert [one["id"] for one in anna.get("/me/push")["devices"]] == [third.id, second.id]


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("https://push.example", 200),
        ("https://push.example:443", 200),
        ("https://eu.push.test", 200),
        ("http://push.example", 400),
        ("https://push.example:8443", 400),
        ("https://push.example.other.example", 400),
        ("https://push.example@other.example", 400),
        ("https://other.example\\@push.example", 400),
        ("https://other.example/.push.test", 400),
        ("https://other.example#.push.test", 400),
        ("https://notpush.test", 400),
        ("https://push.example/a\r\nb", 400),
        ("", 400),
    ],
)
def test_only_listed_origins_are_stored(anna, settings, origin, status):
    settings.TIDECHAT_PUSH_ORIGINS = ["https://push.example", "https://*.push.test"]
    anna.post("/me/push", Device(origin, "").json, status)
    assert Subscription.objects.exists() == (status == 200)


@pytest.mark.parametrize(
    "wrong", [{"auth": "AAAA"}, {"auth": "ё"}, {"p256dh": ""}, {"p256dh": encoded(b"\4" * 65)}]
)
def test_keys_that_cannot_be_used_are_refused(anna, service, wrong):
    given = service.device("").json
    refusal = anna.post("/me/push", given | {"keys": given["keys"] | wrong}, 400)
    assert "P-256" in refusal["error"]["message"]
