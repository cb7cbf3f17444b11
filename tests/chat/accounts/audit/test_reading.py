import csv
import io
import json
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management import call_command
from django.utils import timezone

from chat.accounts import audit_trail
from chat.models import AuditEntry
from tests.chat.accounts.conftest import PASSWORD, logged_in
from tests.people import Caller, channel_of


@pytest.fixture
def story(anna, boris, admin):
    """Three entries, and no others."""
    chat = channel_of(anna, private=True, title="Планы")
    Caller("boris.k")
    AuditEntry.objects.all().delete()
    anna.post(f"/chats/{chat}/members", {"username": "boris"})
    anna.post(f"/chats/{chat}/members", {"username": "boris.k"})
    admin.patch("/site/users/boris", {"is_staff": True})


def found(admin, **query):
    return [one["what"] for one in admin.client.get("/api/v1/site/audit", query).json()["entries"]]


@pytest.mark.usefixtures("story")
def test_filters(admin):
    promoted, added, added_other = "Made an administrator", "Added boris", "Added boris.k"
    for query, expected in [
        ({"kind": "role"}, [promoted]),
        ({"person": " @Boris "}, [promoted, added]),
        ({"person": "anna"}, [added_other, added]),
        ({"person": "bor.s"}, []),
        ({"person": "(["}, []),
        ({"person": "boris", "kind": "membership"}, [added]),
        ({"q": "#планы ADDED .k"}, [added_other]),
        ({"q": "127.0"}, [promoted, added_other, added]),
        ({"q": "names"}, []),
        ({"q": "%"}, []),
        ({"until": "2020-01-01T00:00:00Z"}, []),
        ({"since": "2020-01-01T00:00:00Z", "kind": "role"}, [promoted]),
    ]:
        assert found(admin, **query) == expected, query
    for query in ("kind=nothing", "since=yesterday", f"q={'a' * 201}"):
        admin.get(f"/site/audit?{query}", 400)


def test_a_person_is_found_after_a_new_name_and_after_deletion(anna, admin):
    logged_in(anna)
    anna.user.refresh_from_db()
    anna.user.username = "anya"
    anna.user.save()
    assert found(admin, person="anya", kind="login") == ["Logged in with a password"]
    anna.post("/me/erase", {"current_password": PASSWORD})
    assert found(admin, person="anna", kind="login") == ["Logged in with a password"]


@pytest.mark.usefixtures("story")
def test_it_is_read_searched_and_exported_in_the_readers_language(admin):
    admin.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"
    assert found(admin, q="ПРАВА") == ["Выданы права администратора"]
    assert "Выданы права" in admin.client.get("/api/v1/site/audit/export").getvalue().decode()


@pytest.mark.usefixtures("story")
def test_the_days_of_the_page_are_the_readers(admin):
    admin.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    AuditEntry.objects.filter(kind="role").update(at=datetime(2024, 3, 1, 20, tzinfo=UTC))
    browser = logged_in(admin)

    def shown(first, last):
        return browser.get("/settings/audit", {"first_day": first, "last_day": last})

    assert len(shown("2024-03-02", "2024-03-02").context["page"]) == 1
    assert len(shown("", "2024-03-01").context["page"]) == 0
    assert "is before the first" in shown("2024-03-02", "2024-03-01").text
    assert shown("0001-01-01", "9999-12-31").context["form"].errors.keys() == {
        "first_day",
        "last_day",
    }


def test_an_export_has_every_match_as_text_and_is_recorded(anna, admin, monkeypatch):
    monkeypatch.setattr(audit_trail, "BATCH", 2)
    titles = ["=1+1", "+7 495", "-x", "@SUM(A1)", 'a,"b"']
    for title in titles:
        channel_of(anna, private=True, title=title)
    path = "/api/v1/site/audit/export?kind=membership"

    entries = json.loads(admin.client.get(path).getvalue())["entries"]
    assert entries == admin.get("/site/audit?kind=membership")["entries"]
    text = admin.client.get(f"{path}&format=csv").getvalue().decode("utf-8-sig")
    cells = [row["target"] for row in csv.DictReader(io.StringIO(text))]
    assert cells[::-1] == ["'=1+1", "'+7 495", "'-x", "'@SUM(A1)", 'a,"b"']
    assert found(admin, kind="export")[0] == "Exported the audit trail as csv"


def test_ones_own_data_has_ones_own_logins(anna, admin):
    logged_in(anna), logged_in(admin)
    archive = ZipFile(io.BytesIO(anna.client.get("/api/v1/me/export").getvalue()))
    [login] = json.loads(archive.read("account.json"))["past_logins"]
    assert login["address"] == "127.0.0.1"


@pytest.mark.usefixtures("story")
def test_it_is_kept_for_ever_unless_the_site_says_otherwise(admin, settings):
    old = timezone.now() - timedelta(days=32)
    AuditEntry.objects.filter(kind="membership").update(at=old)
    AuditEntry.objects.filter(kind="role").update(at=old + timedelta(days=3))
    LogEntry.objects.create(user=admin.user, action_flag=CHANGE, action_time=old)
    call_command("prune_audit", stdout=io.StringIO())
    assert len(found(admin)) == 3

    settings.TIDECHAT_AUDIT_DAYS = 30
    for _ in range(2):
        call_command("prune_audit", stdout=io.StringIO())
    removal, kept = found(admin)
    assert removal.endswith(": 2") and kept == "Made an administrator"
    assert not LogEntry.objects.exists()
