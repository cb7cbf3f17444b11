"""Crosses every route, Slack method and event with somebody who has given only their password.

They own the channel and administer the site, and still get what a stranger gets.
"""

import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from chat.models import LoginPolicy, User
from chat.storage import events
from tests.access import test_slack_api as slack
from tests.access.scene import Cast, Scene
from tests.access.table import LOG_IN, OK, TABLE
from tests.access.test_routes import outcome_of, routes, send, text_of
from tests.access.test_socket import HEARD_BY, act
from tests.chat.accounts.factors.conftest import SECOND_STEP, App, half_logged_in

# Whoever has no factor to be asked for may add one, and nothing else.
ADDING = {"GET /settings/security/factors/new", "GET /settings/security/factors/challenge"}


@pytest.fixture(params=["is asked for a factor", "has to add a factor"])
def scene(request):
    scene = Scene(Cast())
    owner = scene.cast.owner
    User.objects.filter(pk=owner.id).update(is_staff=True, is_superuser=True)
    scene.may = set()
    if request.param == "is asked for a factor":
        App.of(owner.user)
    else:
        scene.may = ADDING
        LoginPolicy.objects.create(second_factor="administrators")
    return scene


def stop_between_the_steps(scene):
    browser = half_logged_in(scene.cast.owner)
    scene.cast.anonymous.client = scene.cast.anonymous.browser = browser
    return browser


def is_between_the_steps(browser):
    return browser.get(SECOND_STEP, follow=True).request["PATH_INFO"] not in {"/login", "/"}


def test_every_route(scene, settings):
    settings.EMAIL_URL, settings.TIDECHAT_METRICS_TOKEN = "memorymail://", "for monitoring"
    browser, wrong = stop_between_the_steps(scene), []
    for row in (row for rows in TABLE.values() for row in rows):
        due = OK if row.request in scene.may else row.outcomes["anonymous"]
        response = send(row, scene, "anonymous")
        if (outcome := outcome_of(response)) != due:
            wrong.append(f"{row.request}: got {outcome}, not {due}")
        text = text_of(response)
        if scene.text in text or (scene.title in text and not row.tells_title):
            wrong.append(f"{row.request}: saw into the channel")
        if row.request == "POST /logout":
            browser = stop_between_the_steps(scene)
    assert not wrong, "\n".join(wrong)
    assert is_between_the_steps(browser)


def test_django_admin_and_slacks_methods(scene):
    browser = stop_between_the_steps(scene)
    patterns = {route for route in routes() if route.startswith("admin/") and "(?P" not in route}
    paths = {re.sub(r"<[^>]+>", "1", f"/{route}") for route in patterns}
    paths -= {"/admin/login/", "/admin/logout/"}
    assert {path for path in paths if outcome_of(browser.get(path)) != LOG_IN} == set()
    args = slack.arguments(scene)
    for method, outcomes in slack.TABLE.items():
        reply = browser.post(f"/slack/api/{method}", args).json()
        assert reply.get("error", "ok") == outcomes["anonymous"], method
    assert is_between_the_steps(browser)


def test_no_event_is_heard_before_the_second_step_and_every_one_after(listen, server):
    scene = Scene(Cast())
    member = scene.cast.member
    app = App.of(member.user)
    browser = half_logged_in(member)

    def headers():
        return {"Origin": server.url, "Cookie": f"sessionid={browser.cookies['sessionid'].value}"}

    with pytest.raises((ConnectionClosed, InvalidStatus)):
        listen(headers=headers())
    with httpx.Client(trust_env=False, timeout=20, headers=headers()) as http:
        assert http.get(f"{server.url}/api/v1/chats/{scene.chat}/messages").status_code == LOG_IN

    browser.post(SECOND_STEP, {"code": app.code()})
    socket = listen(headers=headers())
    act(scene)
    events.tell_user(member.id, {"type": "marker"})
    heard = {event["type"] for event in socket.until("marker") if "chat_id" in event}
    assert heard == {name for name, roles in HEARD_BY.items() if "member" in roles}
