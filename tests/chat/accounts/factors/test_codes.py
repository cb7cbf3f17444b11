import time
from concurrent.futures import ThreadPoolExecutor

import pyotp
import pytest
from django.db import connection, connections

from chat.accounts.factors import codes
from chat.accounts.refusals import LoginRefused
from chat.models import AuditEntry, RecoveryCode
from chat.storage import keys
from chat.storage.client import redis
from tests.chat.accounts.conftest import is_logged_in, logged_in
from tests.chat.accounts.factors.conftest import NEW_FACTOR, SECOND_STEP, App, half_logged_in


def typing(caller, code):
    client = half_logged_in(caller)
    return client, client.post(SECOND_STEP, {"code": code})


def test_adding_an_app_takes_its_code_and_ends_the_other_logins(anna):
    client, other = logged_in(anna), logged_in(anna)
    app = App.scanning(client.get(NEW_FACTOR).text)
    assert app.secret != App.scanning(other.get(NEW_FACTOR).text).secret
    assert "This code is wrong" in client.post(NEW_FACTOR, {"code": "12345"}).text
    assert anna.get("/me/factors")["factors"] == []

    first = app.code()
    assert len(client.post(NEW_FACTOR, {"code": first}).context["codes"]) == 10
    assert is_logged_in(client) and not is_logged_in(other)
    assert "has been used" in typing(anna, first)[1].text
    assert app.secret != App.scanning(client.get(NEW_FACTOR).text).secret
    assert AuditEntry.objects.filter(what="Added an authenticator app").exists()


def test_a_code_works_once(anna, app, caplog):
    code = app.code()
    assert is_logged_in(typing(anna, f" {code[:3]} {code[3:]}")[0])
    client, response = typing(anna, code)
    assert "Wait for the app to show the next one" in response.text
    assert "A login of anna from 127.0.0.1 was refused. A code was used" in caplog.text
    assert not is_logged_in(client)
    assert client.post(SECOND_STEP, {"code": app.code()}).url == "/"


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_even_when_it_is_sent_twice_at_once(anna, app, kind):
    code = app.code() if kind == "app" else app.recovery_codes[0]

    def is_taken(_number):
        try:
            codes.check(anna.user, code)
        except LoginRefused:
            return False
        finally:
            connections.close_all()
        return True

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(is_taken, range(4))) == 1


def test_an_old_code_and_odd_texts_are_wrong(anna, app):
    client = half_logged_in(anna)
    for typed in (pyotp.TOTP(app.secret).at(time.time() - 120), "-", "кода нет", "x" * 40):
        assert "is wrong" in client.post(SECOND_STEP, {"code": typed}).text
    assert not is_logged_in(client)


def test_a_recovery_code_works_once_as_people_type_it(anna, app, admin):
    code = app.recovery_codes[0]
    client, _response = typing(anna, code.upper().replace("-", " ").replace("0", "O"))
    assert "Recovery codes left: 9" in client.get("/settings").text
    assert not is_logged_in(typing(anna, code)[0])
    assert not is_logged_in(typing(anna, App.of(admin.user).recovery_codes[0])[0])

    renewed = client.post("/settings/security/factors").context["codes"]
    assert not is_logged_in(typing(anna, app.recovery_codes[1])[0])
    assert is_logged_in(typing(anna, renewed[0])[0])


def test_guesses_are_limited_across_browsers(anna, app, admin, limits):
    for _ in range(5):
        assert "is wrong" in typing(anna, "12345")[1].text
    for code in (app.code(), app.recovery_codes[0]):
        client, response = typing(anna, code)
        assert "Too many wrong codes" in response.text and not is_logged_in(client)
    for _ in range(25):
        redis().delete(keys.rate("code-900", anna.id))
        assert "is wrong" in client.post(SECOND_STEP, {"code": "12345"}).text
    redis().delete(keys.rate("code-900", anna.id))
    assert "Too many wrong codes" in client.post(SECOND_STEP, {"code": "12345"}).text


def test_no_secret_is_stored_as_it_is(anna, app):
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM chat_secondfactor, chat_recoverycode")
        stored = str(cursor.fetchall())
    assert RecoveryCode.objects.count() == 10
    assert app.secret not in stored
    assert not any(code.replace("-", "") in stored.replace("-", "") for code in app.recovery_codes)


def test_recovery_codes_outlast_a_lost_secret_key(anna, app, settings):
    settings.SECRET_KEY = "another"
    client, response = typing(anna, app.code())
    assert "cannot be decrypted" in response.text
    assert client.post(SECOND_STEP, {"code": app.recovery_codes[0]}).url == "/"
