"""Crosses every route and page with every role."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver, resolve

from config.api import api
from tests.access.scene import ROLES, Cast, Scene
from tests.access.table import FILE, LOG_IN, OK, TABLE, TOLD_NO
from tests.chat.accounts.test_profile import picture

TAKE_JSON = ("/api/", "/hooks/", "/vk/")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        else:
            yield f"{prefix}{pattern.pattern}"


def filled(value, scene):
    if isinstance(value, list):
        return [filled(one, scene) for one in value]
    if isinstance(value, dict):
        return {name: filled(one, scene) for name, one in value.items()}
    if not isinstance(value, str):
        return value
    text = value.format_map(scene)
    return int(text) if text.isdecimal() else text


def send(row, scene, role):
    method, path = row.request.format_map(scene).split()
    person = getattr(scene.cast, role)
    client = person.client if path.startswith("/api/") else person.browser
    if row.body is FILE:
        return client.post(path, {"file": SimpleUploadedFile("me.png", picture((8, 8)))})
    body = filled(row.body or {}, scene)
    if method == "POST" and not path.startswith(TAKE_JSON):
        return client.post(path, body)
    return client.generic(method, path, json.dumps(body), "application/json")


def outcome_of(response):
    if response.status_code != 302:
        return response.status_code
    if "/login" in response.url and "?next=" in response.url:
        return LOG_IN
    flashes = list(messages.get_messages(response.wsgi_request))
    return TOLD_NO if flashes and flashes[-1].level == messages.ERROR else OK


def text_of(response):
    if response.get("Content-Type") != "application/zip":
        return response.getvalue().decode(errors="replace")
    archive = ZipFile(BytesIO(response.getvalue()))
    return "".join(name + str(archive.read(name)) for name in archive.namelist())


def secrets_from(role, row, scene):
    if role in {"owner", "member"}:
        return []
    return [scene.text] if role == "admin" or row.tells_title else [scene.text, scene.title]


def changes_the_scene(row):
    return "{" in row.request and not row.request.startswith("GET")


@pytest.mark.parametrize("section", TABLE)
def test_each_role_gets_what_the_table_says_and_learns_no_more(section, settings):
    settings.EMAIL_URL, settings.TIDECHAT_METRICS_TOKEN = "memorymail://", "for monitoring"
    Cast()  # So that no administrator is the last one.
    scene, wrong = Scene(Cast()), []
    for row in TABLE[section]:
        # Those who are refused go first, while there is still something to be refused.
        for role in sorted(ROLES, key=lambda role: row.outcomes[role] == OK):
            response = send(row, scene, role)
            outcome, text = outcome_of(response), text_of(response)
            if outcome != row.outcomes[role]:
                wrong.append(f"{row.request}: {role} got {outcome}, not {row.outcomes[role]}")
            if any(secret in text for secret in secrets_from(role, row, scene)):
                wrong.append(f"{row.request}: {role} saw into the channel")
            if outcome == OK and changes_the_scene(row):
                scene = Scene(scene.cast)
        if row.logs_out:
            scene = Scene(Cast())
    assert not wrong, "\n".join(wrong)


def test_django_admin_is_for_administrators_alone():
    cast = Cast()
    patterns = {route for route in routes() if route.startswith("admin/") and "(?P" not in route}
    paths = {re.sub(r"<[^>]+>", "1", f"/{route}") for route in patterns}
    paths = paths - {"/admin/login/", "/admin/logout/"} | {"/admin/chat/", "/admin/anything"}
    for role in set(ROLES) - {"admin"}:
        browser = getattr(cast, role).browser
        assert {path for path in paths if outcome_of(browser.get(path)) != LOG_IN} == set(), role
    assert cast.admin.browser.get("/admin/").status_code == OK


def test_the_table_misses_no_route():
    scene, crossed = Scene(Cast()), set()
    for row in (row for rows in TABLE.values() for row in rows):
        method, path = row.request.format_map(scene).split()
        crossed.add((method, resolve(path.partition("?")[0]).route))

    outside_admin = {route for route in routes() if not route.startswith("admin/")}
    assert outside_admin - {route for _method, route in crossed} == set()
    operations = {
        (method.upper(), path[1:].replace("{", "<").replace("}", ">"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    }
    assert operations - crossed == set()
