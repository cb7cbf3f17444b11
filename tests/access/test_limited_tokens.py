"""Crosses every route with a token that may only read, and with one that has expired."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chat.identity.credentials import issue_token
from integrations.web_api.registry import METHODS, READING
from tests.access.scene import Cast, Scene
from tests.access.table import TABLE
from tests.access.test_routes import outcome_of, send
from tests.people import direct_of

# Whoever has such a link can do more than read.
HAND_OUT_LINKS = ("/invite-links", "/site/invitations")
DOWNLOADS = ("GET /files/", "GET /chats/{chat}/export", "GET /settings/data/export", "GET {avatar}")


def headers_of(caller, **limits):
    return {"Authorization": f"Bearer {issue_token(caller.user, 'limited', **limits)}"}


def crossings(**limits):
    """Each row that takes a token, sent by each of the roles that together may do everything."""
    scene = Scene(Cast())
    for role in ("member", "owner", "admin"):
        person = getattr(scene.cast, role)
        person.client = person.browser = Client(headers=headers_of(person, **limits))
        for row in (row for rows in TABLE.values() for row in rows):
            takes_token = " /api/v1/" in row.request or row.request.startswith(DOWNLOADS)
            if takes_token and row.outcomes["anonymous"] == 401:
                yield row, role, send(row, scene, role)


def code_of(response):
    return response.json()["error"]["code"] if response.status_code in {401, 403} else None


def test_a_reading_token_reads_what_its_owner_can_and_changes_nothing():
    wrong = []
    for row, role, response in crossings(read_only=True):
        if row.request.startswith("GET") and not row.request.endswith(HAND_OUT_LINKS):
            is_right = outcome_of(response) == row.outcomes[role]
        else:
            is_right = code_of(response) == "read_only_token"
        if not is_right:
            wrong.append(f"{row.request}: {role} got {response.status_code}")
    assert not wrong, "\n".join(wrong)


def test_an_expired_token_is_told_so_everywhere():
    answers = {
        (row.request, code_of(response) if " /api/" in row.request else outcome_of(response))
        for row, _role, response in crossings(expires_at=timezone.now())
    }
    assert {request for request, answer in answers if answer not in {"token_expired", 401}} == set()


def test_an_administrators_reading_token_makes_no_account():
    reader = Client(headers=headers_of(Cast().admin, read_only=True))
    new = {"username": "dora", "password": "low tide at noon"}
    assert code_of(reader.post("/api/v1/users", new, "application/json")) == "read_only_token"


def test_slacks_methods(anna):
    def errors(**limits):
        client = Client(headers=headers_of(anna, **limits))
        names = set(METHODS) - {"api.test"}
        return {name: client.post(f"/slack/api/{name}").json().get("error") for name in names}

    allowed = {name for name, error in errors(read_only=True).items() if error != "missing_scope"}
    assert allowed == READING
    verbs = {"list", "info", "history", "replies", "members", "get", "test"}
    assert {name for name in allowed if name.rpartition(".")[2] not in verbs} == {
        "apps.connections.open",
        "chat.getPermalink",
        "users.lookupByEmail",
    }
    assert set(errors(expires_at=timezone.now()).values()) == {"token_expired"}


def test_a_socket_hears_with_a_reading_token_and_closes_when_it_expires(anna, boris, listen):
    reader = listen(headers=headers_of(anna, read_only=True))
    chat = direct_of(boris, anna)
    boris.say(chat, "hello")
    assert reader.expect("message")["message"]["text"] == "hello"

    headers = headers_of(anna, expires_at=timezone.now() + timedelta(seconds=3))
    with pytest.raises((ConnectionClosed, InvalidStatus)):  # The second on a very busy machine.
        listen(headers=headers).expect("nothing")
    with pytest.raises(InvalidStatus):
        listen(headers=headers)
